"""Containers for Snakemake. Nextflow mounts each task's files and starts Docker by itself."""

import os
import sys
from pathlib import Path
from typing import Any

from twinflow.plan.inputs import EXAMPLE_FASTAS


def container_environment(plan: dict[str, Any]) -> dict[str, str]:
    """The folders that the BBTools steps need to see: those behind our links, and the results."""
    reads = plan["reads"]
    links = [file for sample in reads["samples"].values() for file in sample["files"]]
    links += [reads[name] for name in [*EXAMPLE_FASTAS, "interleave"]]
    folders = {Path(link).resolve().parent for link in links}
    folders |= {Path(plan["params"]["outdir"]).resolve(), Path(plan["scratch"]).resolve()}
    folders.add(Path.cwd())
    outermost = [folder for folder in folders if folders.isdisjoint(folder.parents)]
    if len(outermost) > 100:  # a folder for each sample; a variable has only so much room
        outermost = list({Path(*folder.parts[:3]) for folder in outermost})
    mounts = ",".join(sorted(map(str, outermost)))
    return {
        "TWINFLOW_IMAGE": plan["params"]["bbtools_image"],
        "TWINFLOW_MOUNTS": mounts,
    }


def docker_shell() -> None:
    """`twinflow-docker -c COMMAND`: the shell that the docker profile gives the BBTools rules."""
    mounts = [f"--volume={folder}:{folder}" for folder in os.environ["TWINFLOW_MOUNTS"].split(",")]
    user = f"--user={os.getuid()}:{os.getgid()}"  # or the results would belong to root
    shell = [os.environ["TWINFLOW_IMAGE"], "bash", "-euo", "pipefail", *sys.argv[1:]]
    os.execvp("docker", ["docker", "run", "--rm", user, *mounts, f"--workdir={Path.cwd()}", *shell])
