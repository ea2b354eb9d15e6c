"""`twinflow demo`: both pipelines in both engines, and whether they agree."""

import shlex
import subprocess
import sys
import time
from pathlib import Path

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from twinflow.course.engines import TASK_STARTED
from twinflow.dropout.analysis.tables import Results
from twinflow.dropout.records.store import read_records
from twinflow.dropout.report.terminal import summary
from twinflow.errors import UserError
from twinflow.plan.build import make_plan

NEXT = """
Look next at
  results_nf/books/jsd_heatmap.png        which books use words alike
  results_nf/reads/dropout/report.html    where each sample lost its reads
  workflows/books.nf, workflows/books.smk the same steps in both engines, to read side by side
"""


def run_demo(cores: int) -> int:
    print(make_plan(Path.cwd(), {"outdir": "results_smk"})["banner"].rpartition("\n")[0], "\n")
    run_engine(["nextflow", "run", "main.nf", "-resume", "-ansi-log", "false", "-qs", str(cores)])
    run_engine(["snakemake", "--cores", str(cores)])

    results = Path("results_nf")
    shuffled = (results / "books/permutation_test.txt").read_text()
    print(f"\nBooks: are they closer within a genre than between genres?\n{shuffled}")
    print("Reads: where did each sample go?")
    print(summary(Results(read_records(str(results / "reads/dropout")))))

    command = ["twinflow", "compare", "results_nf", "results_smk", "--rules", "parity.toml"]
    print(f"$ {shlex.join(command)}", flush=True)
    status = subprocess.run(command).returncode
    print(NEXT, end="")
    return status


def run_engine(command: list[str]) -> None:
    """Show one moving line in place of the engine's hundreds, and those only if it fails."""
    print(f"$ {shlex.join(command)}", flush=True)
    started, tasks, lines = time.monotonic(), 0, []
    columns = SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
    console = Console()
    with (
        Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        ) as engine,
    ):
        progress = bar.add_task("starting")
        for line in engine.stdout or []:
            lines.append(line)
            if found := TASK_STARTED.search(line):
                tasks += 1
                bar.update(progress, description=f"task {tasks}: {found[1]}")
                if not console.is_terminal and tasks % 25 == 0:
                    print(f"  task {tasks}: {found[1]}", flush=True)
    if engine.returncode:
        sys.stderr.writelines(lines[-30:])
        raise UserError(f"{command[0]} failed; its last lines are above")
    print(f"  ran {tasks} tasks in {time.monotonic() - started:.0f} s", flush=True)
