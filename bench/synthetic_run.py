"""Lay out a finished Nextflow run of any size, without running Nextflow.

python bench/synthetic_run.py FOLDER --samples 960 --steps 30
"""

import argparse
import hashlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

DEFAULT_FIELDS = ("task_id", "hash", "name", "status", "exit", "submit")
# A real .command.run has some 300 more lines of shell, which `dropout` has to read past.
FILLER = "# nxf_trace, nxf_tree, nxf_kill and the other functions of the wrapper\n" * 130


class SyntheticRun:
    """The trace and the work directories, as far as `dropout` looks at them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rows: list[dict[str, str]] = []
        self.tasks_of: dict[str, int] = {}

    def file(self, name: str, content: str | bytes) -> Path:
        return _write(self.folder / name, content)

    def task(
        self,
        process: str,
        tag: str = "",
        inputs: Iterable[Path] = (),
        outputs: Mapping[str, str | bytes] | None = None,
        status: str = "COMPLETED",
        declared: Iterable[str] = (),
        log: str = "",
        **fields: str,
    ) -> Path:
        """Add a task, and give its work directory. `fields` go into its row of the trace."""
        number = len(self.rows) + 1
        self.tasks_of[process] = self.tasks_of.get(process, 0) + 1
        name = fields.pop("name", f"{process} ({tag or self.tasks_of[process]})")
        digest = hashlib.md5(str(number).encode()).hexdigest()
        workdir = self.folder / "work" / digest[:2] / digest[2:]
        exit_code = {"FAILED": "1", "ABORTED": "-"}.get(status, "0")

        patterns = "".join(f"### - '{pattern}'\n" for pattern in [*(outputs or ()), *declared])
        staged = "".join(f"    ln -s {_escape(path)} input.{n}\n" for n, path in enumerate(inputs))
        _write(
            workdir / ".command.run",
            f"#!/bin/bash\n### ---\n### name: '{name}'\n### outputs:\n{patterns}### ...\n{FILLER}"
            f"nxf_stage() {{\n    true\n{staged}}}\n\n"
            f"nxf_main() {{\n    touch {_escape(workdir)}/.command.begin\n}}\n",
        )
        _write(workdir / ".command.log", log)
        for output, content in (outputs or {}).items():
            _write(workdir / output, content)
        _write(workdir / ".exitcode", exit_code)
        self.rows.append(
            {
                "task_id": str(number),
                "hash": f"{digest[:2]}/{digest[2:8]}",
                "name": name,
                "status": status,
                "exit": exit_code,
                "submit": str(1_700_000_000_000 + 1000 * number),
                "workdir": str(workdir),
                **fields,
            }
        )
        return workdir

    def write_trace(self, fields: Iterable[str] = DEFAULT_FIELDS, separator: str = "\t") -> Path:
        lines = [list(fields)]
        lines += [[row.get(field, "-") for field in lines[0]] for row in self.rows]
        return self.file("trace.txt", "".join(separator.join(line) + "\n" for line in lines))


def reads(number: int, name: str = "read") -> str:
    return "".join(f"@{name}{n}\nACGTACGT\n+\nIIIIIIII\n" for n in range(number))


def make_run(folder: Path, samples: int, steps: int) -> None:
    """A chain of steps that each lose one read. Every 32nd sample loses all at the middle step."""
    run = SyntheticRun(folder)
    reference = run.file("data/genome.fa", ">chr1\nACGT\n")
    for number in range(samples):
        sample, left = f"sample{number}", 2 * steps + 20
        latest = run.file(f"data/{sample}.fastq", reads(left))
        for step in range(steps):
            left = 0 if number % 32 == 0 and step >= steps // 2 else left - 1
            outputs = {"reads.fastq": reads(left), "stats.log": f"kept {left}\n"}
            latest = run.task(f"STEP_{step:02}", sample, [latest, reference], outputs)
            latest /= "reads.fastq"
    run.write_trace()


def _write(path: Path, content: str | bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def _escape(path: Path | str) -> str:
    return re.sub(r"([ '\"()\\!&|<>`:;$])", r"\\\1", str(path))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--samples", type=int, default=960)
    parser.add_argument("--steps", type=int, default=30)
    args = parser.parse_args()
    make_run(args.folder.resolve(), args.samples, args.steps)
