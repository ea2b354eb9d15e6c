"""MkDocs hooks. They let the pages be plain Markdown, which reads well in the repository too."""

import posixpath
import re
import textwrap
from typing import Any

# Two headings, as far as the next higher one, a rule, or the end of the enclosing part.
ENGINE_PAIR = re.compile(
    r"^#### Nextflow\n(.*?)^#### Snakemake\n(.*?)"
    r"(?=^#{2,3} |^---$|^<!-- end|^</details>|\Z)(?:---$)?",
    re.MULTILINE | re.DOTALL,
)
MARKER = re.compile(r"^<!-- .* -->$", re.MULTILINE)
LINK = re.compile(r"(?<!!)\[([^]]+)\]\((\.\./[^)]+)\)")


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    def unlink_outside(link: re.Match[str]) -> str:
        """The site holds only docs/, so a link to a source file becomes its text."""
        target = posixpath.join(posixpath.dirname(page.file.src_uri), link[2])
        return link[1] if posixpath.normpath(target).startswith("..") else link[0]

    return LINK.sub(unlink_outside, MARKER.sub("", ENGINE_PAIR.sub(as_tabs, markdown)))


def on_page_content(html: str, **_: Any) -> str:
    """A line of output takes its line break with it when a copy button leaves it out."""
    return re.sub(r'(<span class="go">[^<]*)</span>\n', r"\1\n</span>", html)


def as_tabs(pair: re.Match[str]) -> str:
    nextflow, snakemake = (textwrap.indent(MARKER.sub("", text), "    ") for text in pair.groups())
    return f'=== "Nextflow"\n{nextflow}\n=== "Snakemake"\n{snakemake}\n'
