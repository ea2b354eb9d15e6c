"""Which tools are on PATH, and whether their versions serve."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from typing import NamedTuple

from packaging.requirements import Requirement

BBTOOLS_SCRIPTS = ["bbduk.sh", "bbmap.sh", "bbmerge.sh", "randomreads.sh"]
OLDEST_JAVA = 17
# From Nextflow's own launcher: the newest Java that each release accepts.
NEWEST_JAVA = {(24, 10): 23, (25, 4): 24, (25, 10): 25, (26, 4): 26}


class Tool(NamedTuple):
    name: str
    version: str  # empty where it is missing
    problem: str  # empty where it serves
    apt_packages: tuple[str, ...] = ()


def check_tools() -> dict[str, Tool]:
    with ThreadPoolExecutor() as pool:  # three of these start a Java machine
        java, nextflow, bbtools, samtools = pool.map(
            version_of,
            [
                ["java", "--version"],
                ["nextflow", "-v"],
                ["bbduk.sh", "-Xmx100m", "--version"],
                ["samtools", "--version"],
            ],
        )
    absent = [script for script in BBTOOLS_SCRIPTS if not shutil.which(script)]
    off_path = f"{', '.join(absent)} not on PATH" if absent else ""
    packages = missing_packages()
    tools = [
        Tool("Python packages", "", f"{len(packages)} missing or too old" if packages else ""),
        Tool("Snakemake", installed_version("snakemake"), presence("snakemake")),
        Tool("MultiQC", installed_version("multiqc"), presence("multiqc")),
        Tool("Java", java, java_problem(java, nextflow), ("default-jre-headless",)),
        Tool("Nextflow", nextflow, age_problem(nextflow, "24.10")),
        Tool("BBTools", bbtools, age_problem(bbtools, "39.01") or off_path, ("bbmap",)),
        Tool("samtools", samtools, age_problem(samtools, "1.10"), ("samtools", "tabix")),  # bgzip
        Tool("ps", "", presence("ps"), ("procps",)),  # Nextflow's trace needs it
    ]
    return {tool.name: tool for tool in tools}


def version_of(command: list[str]) -> str:
    try:
        run = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError:
        return ""
    pattern = r"(?:version|samtools|openjdk|^java) (\d+(?:\.\d+){0,2})"
    found = re.search(pattern, run.stdout + run.stderr, re.MULTILINE)
    return found[1] if found and run.returncode == 0 else ""


def numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in re.findall(r"\d+", version))


def presence(command: str) -> str:
    return "" if shutil.which(command) else "not on PATH"


def age_problem(version: str, oldest: str) -> str:
    if not version:
        return "not on PATH, or does not start"
    return f"older than {oldest}" if numbers(version) < numbers(oldest) else ""


def java_problem(java: str, nextflow: str) -> str:
    """With no Nextflow that serves, judge by the one that would be installed."""
    release = max(numbers(nextflow)[:2], min(NEWEST_JAVA))
    newest = NEWEST_JAVA[max(known for known in NEWEST_JAVA if known <= release)]
    if java and release <= max(NEWEST_JAVA) and numbers(java)[0] > newest:
        return f"too new: Nextflow {release[0]}.{release[1]:02} runs on {OLDEST_JAVA} to {newest}"
    return age_problem(java, str(OLDEST_JAVA))


def installed_version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return ""


def missing_packages() -> list[str]:
    """Those of pyproject.toml's `pipelines` extra, which `dropout` alone does without."""
    return [
        package.name
        for package in map(Requirement, metadata.requires("twinflow") or [])
        if package.marker and package.marker.evaluate({"extra": "pipelines"})
        if not package.specifier.contains(installed_version(package.name) or "0", prereleases=True)
    ]
