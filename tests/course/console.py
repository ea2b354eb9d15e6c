"""Type a page's commands, and shorten what they print to what is the same on every run."""

import os
import re
import subprocess
from pathlib import Path

from engines import PROJECT
from twinflow.setup.cluster import install_slurm
from twinflow.setup.project import PROJECT_FILES

# The engines list tasks in the order that they happen to start. The pages use this one.
STEPS = """
    remove_pg count_words keywords basic_stats merge_basic_stats jsd_divergence merge_jsd
    group_jsd_stats heatmap contaminant_filter quality_trim merge_pairs copy all total
""".split()
NEXTFLOW_TASK = re.compile(r"\[\w\w/\w{6}\] (\w+ process > (\w+).*)")
NEXTFLOW_BANNER = re.compile(r"N E X T F L O W|Launching |Nextflow \S+ is available")


class Terminal:
    """A learner's shell, in an empty home folder with the project at ~/twinflow."""

    def __init__(self, home):
        self.home = self.folder = home.resolve()
        (home / "twinflow").mkdir()
        for name in {Path(name).parts[0] for name in PROJECT_FILES} | {"tests"}:
            (home / "twinflow" / name).symlink_to(PROJECT / name)
        nextflow_home = os.environ.get("NXF_HOME", str(Path.home() / ".nextflow"))
        self.env = os.environ | {
            "HOME": str(self.home),
            "NXF_HOME": nextflow_home,
            "LC_ALL": "C.UTF-8",
        }

    def type(self, command, fails):
        if command.startswith("cd "):
            self.folder = self.folder / command[3:].replace("~", str(self.home))
            return []
        if command.startswith("twinflow cluster"):
            install_slurm()  # or its first use would print the install into the page
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
        assert bool(done.returncode) == fails, f"$ {command}\n{done.stdout[-3000:]}"
        screen = done.stdout.replace(str(self.home), "~").expandtabs()
        screen = re.sub(r"work/[0-9a-f]{2}/[0-9a-f]{30}", "work/xx/xxxxxx…", screen)
        if "N E X T F L O W" in screen:
            screen = shorten_nextflow(screen)
        elif "Building DAG of jobs" in screen and "--dag" not in command:
            screen = shorten_snakemake(screen)
        return [line.rstrip() for line in screen.splitlines()]


def shorten_nextflow(screen):
    if error := re.search(r"^ERROR ~.*?^Work dir:\n.*?\n", screen, re.MULTILINE | re.DOTALL):
        return "…\n" + re.sub(r"\n+", "\n", error[0]) + "…"
    tasks, others = [], []
    for line in screen.splitlines():
        if task := NEXTFLOW_TASK.fullmatch(line):
            tasks.append((STEPS.index(task[2]), task[1].partition(">")[2], task[1]))
        elif line and not NEXTFLOW_BANNER.match(line):
            others.append(line)
    return "\n".join(sorted(others) + [f"[xx/xxxxxx] {task[-1]}" for task in sorted(tasks)])


def shorten_snakemake(screen):
    def find(pattern):
        return re.findall(pattern, screen, re.MULTILINE)

    if errors := find(r"^Error in rule .*\n(?:    .*\n)+"):
        return "…\n" + re.sub(r"    (?:jobid|message): .*\n", "", errors[0]) + "…"
    if "Nothing to be done" in screen:
        return "…\n" + find("^Nothing to be done.*")[0]
    if "This was a dry-run" in screen:
        jobs = find(r"^rule (?!all:)(\w+)(:\n(?:    .*\n)+(?:Shell command: .*\n)?)")
        jobs.sort(key=lambda job: (STEPS.index(job[0]), job[1]))
        text = "".join(f"rule {rule}{details}" for rule, details in jobs)
        return "…\n" + re.sub(r"    (?:jobid|resources): .*\n", "", text) + "…"
    header, rows = find(r"^(Job stats:\n.*\n.*\n)((?:\w+ +\d+\n)+)")[0]
    if "dropout" in rows:  # the full pipelines: too long, and not what the page is about
        return "…"
    rows = sorted(rows.splitlines(), key=lambda row: STEPS.index(row.split()[0]))
    return "\n".join([f"…\n{header.rstrip()}", *rows, "…", *find(r"^.* \(100%\) done")])
