"""Our pipelines' command lines, and what each engine costs with next to no work to do."""

import shlex
import shutil
from pathlib import Path

from measure import row, side_by_side, timed

PROJECT = Path(__file__).resolve().parents[1]
RESULTS = {"nextflow": "results_nf", "snakemake": "results_smk"}
ENGINES = list(RESULTS)

TOUCH_NF = """
process touch {{
    input: val number
    output: path 'out'
    script: "touch out"
}}
workflow {{ touch(channel.of(1..{tasks})) }}
"""
TOUCH_SMK = """
rule all:
    input: expand("out/{{number}}", number=range({tasks}))
rule touch:
    output: "out/{{number}}"
    shell: "touch {{output}}"
"""


def our_command(engine: str, project: Path = PROJECT, **params: object) -> str:
    if engine == "nextflow":
        words = ["nextflow", "run", f"{project}/main.nf", "-resume", "-ansi-log", "false"]
        return shlex.join(words + [f"--{name}={value}" for name, value in params.items()])
    words = ["snakemake", "-s", f"{project}/Snakefile", "--cores", "2", "--scheduler", "greedy"]
    return shlex.join([*words, "--config", *(f"{name}={value}" for name, value in params.items())])


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    return folder


def engine_against_engine(folder: Path, repeats: int) -> None:
    for tasks in (1, 201):
        project = folder / f"touch{tasks}"
        project.mkdir(exist_ok=True)
        (project / "main.nf").write_text(TOUCH_NF.format(tasks=tasks))
        (project / "Snakefile").write_text(TOUCH_SMK.format(tasks=tasks))
        for prepare, state in [(fresh, ""), (Path, ", nothing to do")]:
            snakemake, nextflow = side_by_side(
                repeats,
                *(
                    lambda engine=engine, project=project, prepare=prepare: timed(
                        our_command(engine, project, unused=0), prepare(folder / engine)
                    )
                    for engine in reversed(ENGINES)
                ),
            )
            row(f"`touch` x {tasks}{state}, snakemake", snakemake, "nextflow", nextflow)
