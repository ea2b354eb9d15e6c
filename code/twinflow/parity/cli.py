"""The arguments and exit status of `twinflow compare`."""

import argparse
import sys

lazy from twinflow.parity import output
lazy from twinflow.parity.folders import compare
lazy from twinflow.parity.model import EXIT_STATUS

FORMATS = {"json": "JSON", "junit": "JUnit XML", "markdown": "Markdown"}
DESCRIPTION = """\
Compare two result folders, file by file, and explain what differs.
Exit status: 0 the same, 1 different, 2 could not compare."""
EXAMPLES = """\
examples:
  twinflow compare results_nf results_smk --rules parity.toml
  twinflow compare old/calls.vcf.gz new/calls.vcf.gz
  twinflow compare old new --junit parity.xml --markdown "$GITHUB_STEP_SUMMARY"
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description, parser.epilog = DESCRIPTION, EXAMPLES
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("a", metavar="A", help="a result folder, or one file")
    parser.add_argument("b", metavar="B", help="the one to compare it with")
    parser.add_argument("--rules", metavar="FILE", help="what to ignore or tolerate, in TOML")
    for option, name in FORMATS.items():
        parser.add_argument(f"--{option}", metavar="FILE", help=f"also write {name}; - for stdout")


def run(args: argparse.Namespace) -> int:
    comparison = compare(args.a, args.b, args.rules)
    writers = (
        (args.json, output.as_json),
        (args.junit, output.as_junit),
        (args.markdown, output.as_markdown),
    )
    is_stdout_taken = any(target == "-" for target, _ in writers)
    stream = sys.stderr if is_stdout_taken or comparison.problem else sys.stdout
    print(output.as_text(comparison), end="", file=stream)
    for target, render in writers:
        if target == "-":
            print(render(comparison), end="")
        elif target:
            try:
                with open(target, "w", encoding="utf-8") as file:
                    file.write(render(comparison))
            except OSError as error:
                print(f"Cannot write {target}: {error.strerror}", file=sys.stderr)
                return EXIT_STATUS["error"]
    return EXIT_STATUS[comparison.verdict]
