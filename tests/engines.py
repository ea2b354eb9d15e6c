"""Run the real engines, the way a user does."""

import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

PROJECT = Path(__file__).parent.parent
RULES = PROJECT / "parity.toml"
ENGINES = ["nextflow", "snakemake"]
DEFAULT_OUTDIR = {"nextflow": "results_nf", "snakemake": "results_smk"}
TRACKER_TABLES = ["counts_long.tsv", "counts_wide.tsv", "attrition.tsv", "retention.tsv"]
TINY_BOOKS = {"a/one": "red green green", "a/two": "red red blue", "b/three": "blue sky blue"}


@dataclass
class Run:
    engine: str
    folder: Path
    results: Path
    status: int
    screen: str

    def table(self, name):
        return read_table(self.results / name)

    def snapshot(self, folder):
        """This run, with its results copied out of the way of the next."""
        return replace(self, results=shutil.copytree(self.results, folder))

    def last_lines(self):
        return "\n".join(self.screen.splitlines()[-15:])

    def analysis_run(self):
        """The analysis tasks that really ran, as a set of `step` or `step:sample`."""
        return {
            f"{step}:{sample}" if sample else step
            for step, sample in self.steps_run()
            if not step.startswith(("dropout", "all"))
        }

    def steps_run(self):
        """(step, sample) of each task that really ran, from the engine's own messages."""
        if self.engine == "nextflow":
            trace = self.table("pipeline_info/trace.txt").query("status != 'CACHED'")
            tasks = zip(trace["process"].str.split(":").str[-1], trace["tag"], strict=True)
            return [(step, "" if tag == "-" else tag) for step, tag in tasks]
        tasks = []
        for line in self.screen.splitlines():
            if line.startswith(("rule ", "localrule ")):
                tasks.append((line.split()[1].rstrip(":"), ""))
            elif line.startswith(("    wildcards: book=", "    wildcards: sample=")):
                tasks[-1] = (tasks[-1][0], line.split("=", 1)[1])
        return tasks


def read_table(path):
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False, quoting=3)


def command(engine, project=PROJECT, cores=2, profiles=(), flags=(), **params):
    if engine == "nextflow":
        words = ["nextflow", "run", project / "main.nf", "-ansi-log", "false", "-resume"]
        words += ["-queue-size", cores, *flags]
        words += ["-profile", ",".join(profiles)] if profiles else []
        words += [f"--{name}={value}" for name, value in params.items()]
    else:
        words = ["snakemake", "-s", project / "Snakefile", "--cores", cores, *flags]
        words += [f"--profile={project / 'profiles' / profile}" for profile in profiles]
        words += ["--config"] * bool(params) + [f"{name}={value}" for name, value in params.items()]
    return [str(word) for word in words]


def run(engine, folder, check=True, env=None, **options):
    folder.mkdir(parents=True, exist_ok=True)
    done = subprocess.run(
        command(engine, **options),
        cwd=folder,
        env=os.environ | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0 or not check, done.stdout[-4000:]
    results = folder / options.get("outdir", DEFAULT_OUTDIR[engine])
    return Run(engine, folder, results, done.returncode, done.stdout)


def run_both(folder, check=True, **options):
    return {engine: run(engine, folder / engine, check, **options) for engine in ENGINES}


def assert_same_bytes(first, second, names):
    for name in names:
        assert (first.results / name).read_bytes() == (second.results / name).read_bytes(), name


def write_books(folder, books):
    for book, text in books.items():
        path = folder / f"{book}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def stand_in(folder, program, script):
    """An environment in which PROGRAM first runs SCRIPT, and then the real program if any."""
    folder.mkdir(parents=True, exist_ok=True)
    real = shutil.which(program)
    (folder / program).write_text(
        f"#!/bin/bash\n{script}\n" + (f'exec {shlex.quote(real)} "$@"\n' if real else "")
    )
    (folder / program).chmod(0o755)
    return {"PATH": f"{folder}:{os.environ['PATH']}"}
