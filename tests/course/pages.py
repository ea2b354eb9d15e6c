"""Refresh the course's pages: PYTHONPATH=tests python -m course.pages [PAGE...]

A page's prose is written by hand. These parts of it are made here:

    ```console                      its `$` commands are run, in order, and their output put in;
                                    after <!-- fails -->, the last of them must fail
    <!-- file: PATH | START -->     the next code block is that file, or its block from START
    <!-- graph: starter -->         the next image shows that workflow's tasks
    <!-- NAME --> ... <!-- end -->  the text of the Page method NAME
"""

import difflib
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from course.console import STEPS, Terminal
from course.graphs import picture, task_graph
from engines import PROJECT
from twinflow.course.exercise import lay_out
from twinflow.course.lessons import FILES, common_errors, load_lesson
from workflows.test_reruns import REPEATED

COURSE = PROJECT / "docs/course"
PAGES = sorted(COURSE.glob("*.md"))
GENERATED = {
    "console": r"^(<!-- fails -->\n)?```console\n(.*?)^```$",
    "file": r"^(<!-- file: (\S+)(?: \| ([^\n]+))? -->\n```\w*\n).*?^```$",
    "graph": r"^<!-- graph: (\w+) -->\n!\[[^]]*\]\((\S+)\)$",
    "region": r"^<!-- (solution|mistakes|reruns|errors)(?:: (\w+))? -->\n.*?^<!-- end -->$",
}


def refreshed(path, home):
    """The right text of the page at PATH and of its pictures, by file. HOME is an empty folder."""
    page = Page(path, home)
    text = path.read_text()
    for kind, pattern in GENERATED.items():
        text = re.sub(pattern, getattr(page, kind), text, flags=re.MULTILINE | re.DOTALL)
    return {path: text} | page.pictures


def refresh(path):
    with tempfile.TemporaryDirectory() as home:
        for file, text in refreshed(path, Path(home)).items():
            if not file.exists() or file.read_text() != text:
                file.write_text(text)
                print(f"Refreshed {file.relative_to(PROJECT)}")


class Page:
    def __init__(self, path, home):
        self.name, self.home, self.pictures = path.stem, home, {}
        self.terminal = Terminal(home)

    def console(self, block):
        commands = re.findall(r"^\$ ((?:.*\\\n)*.*)", block[2], re.MULTILINE)
        lines = []
        for number, command in enumerate(commands, 1):
            fails = bool(block[1]) and number == len(commands)
            lines += [f"$ {command}", *self.terminal.type(command, fails)]
        return (block[1] or "") + fenced("console", lines)

    def file(self, block):
        opening, name, start = block.groups()
        in_lesson = FILES / self.name / name
        text = (in_lesson if in_lesson.exists() else PROJECT / name).read_text()
        if start:  # that line, those indented further, and a closing brace
            pattern = rf"^( *){re.escape(start)}.*\n(?:\n?\1 +.*\n)*(?:\1}}\n)?"
            found = re.search(pattern, text, re.MULTILINE)
            text = re.sub(rf"(?m)^{found[1]}", "", found[0])
        return f"{opening}{text}```"

    def graph(self, block):
        folder = self.home / "graphs" / block[1]
        lay_out(load_lesson(self.name), folder, solved=block[1] == "solution")
        self.pictures[COURSE / block[2]] = picture(task_graph(folder), COURSE / block[2])
        return block[0]

    def region(self, block):
        parts = getattr(self, block[1])(*filter(None, [block[2]]))
        return "\n\n".join([block[0].partition("\n")[0], *parts, "<!-- end -->"])

    def solution(self):
        folder = FILES / self.name
        for engine, names in [
            ("Nextflow", ["main.nf", "nextflow.config"]),
            ("Snakemake", ["Snakefile", "profiles/default/profile.yaml"]),
        ]:
            yield f"#### {engine}"
            for name in names:
                if (solved := folder / "solution" / name).exists():
                    yield f"In `{name}`:"
                    yield changes((folder / "starter" / name).read_text(), solved.read_text(), 2)

    def mistakes(self):
        causes = [cause for cause in load_lesson(self.name).causes if cause.edit]
        for cause in sorted(causes, key=lambda cause: cause.engine):
            name, right, wrong = cause.edit
            solved = FILES / self.name / "solution" / name
            text = (solved if solved.exists() else FILES / self.name / "starter" / name).read_text()
            yield f"#### {cause.engine.title()}"
            yield "The mistake is marked `-`, and its repair `+`:" if wrong else "Leaving out:"
            yield changes(text.replace(right, wrong), text, 1)
            yield cause.say

    def errors(self, engine):
        for error in common_errors():
            if error.engine == engine:
                first, *others = (f"`` {sign} ``" for sign in error.signs)
                yield f"### {first}"
                yield from (f"Nextflow 26.04 may say {other} instead." for other in others)
                yield error.say

    def reruns(self):
        rows = ["| When | Nextflow, with `-resume`, repeats | Snakemake repeats |", "|---|---|---|"]
        for change, (nextflow, snakemake) in REPEATED.items():
            second = "the same" if nextflow == snakemake and nextflow else describe(snakemake)
            rows.append(f"| {change} | {describe(nextflow)} | {second} |")
        yield "\n".join(rows)


def describe(tasks):
    """{"count_words:a/one", "heatmap"} as: `count_words` (1 book), `heatmap`."""
    steps = [task.partition(":")[0] for task in tasks]
    names = []
    for step in sorted(set(steps), key=STEPS.index):
        books = "1 book" if steps.count(step) == 1 else f"{steps.count(step)} books"
        names.append(f"`{step}`" if step in tasks else f"`{step}` ({books})")
    return ", ".join(names) or "nothing"


def changes(old, new, context):
    lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=context))[3:]
    return fenced("diff", [" …" if line.startswith("@@") else line.rstrip() for line in lines])


def fenced(language, lines):
    return "\n".join([f"```{language}", *lines, "```"])


if __name__ == "__main__":
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(refresh, [Path(name).resolve() for name in sys.argv[1:]] or PAGES))
