"""Install what is missing. Whatever is on PATH and serves is left alone."""

import importlib
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from twinflow.errors import UserError
from twinflow.setup import nextflow
from twinflow.setup.tools import (
    BBTOOLS_SCRIPTS,
    check_tools,
    java_problem,
    missing_packages,
    version_of,
)

BIN = Path(sysconfig.get_path("scripts"))
DEBIAN_BBTOOLS = Path("/usr/share/bbmap")
DEBIAN_JAVAS = Path("/usr/lib/jvm")
USE_CONDA = "conda env create -f environment.yml && conda activate twinflow"


def install_tools(project: Path, commands: list[str]) -> None:
    """COMMANDS are further programs to install, each from the apt package of its name."""
    tools = check_tools()
    apt_packages = [name for tool in tools.values() if tool.problem for name in tool.apt_packages]
    apt_packages += [command for command in commands if not shutil.which(command)]
    if not apt_packages and not any(tool.problem for tool in tools.values()):
        return

    if packages := missing_packages():
        print(f"Installing into {sys.prefix}: {', '.join(packages)}", flush=True)
        pins = project / "requirements.txt"
        run([sys.executable, "-m", "pip", "install", "--quiet", "-c", str(pins), *packages])
        importlib.invalidate_caches()
    if apt_packages:
        apt_install(apt_packages)
    link_debian_tools(tools["Nextflow"].version)
    if tools["Nextflow"].problem and check_tools()["Nextflow"].problem:  # Java may have cured it
        print(f"Installing Nextflow {nextflow.VERSION} into {sys.prefix}", flush=True)
        nextflow.install_nextflow(BIN.parent)

    if left := [f"{tool.name}: {tool.problem}" for tool in check_tools().values() if tool.problem]:
        raise UserError("\n  ".join(["These still do not serve:", *left, f"Try: {USE_CONDA}"]))


def apt_install(packages: list[str]) -> None:
    if not shutil.which("apt-get"):
        raise UserError(f"There is no apt here to install {', '.join(packages)}. Run: {USE_CONDA}")
    # Debian's BBTools is already there when only its scripts are off PATH.
    present = {"bbmap"} if (DEBIAN_BBTOOLS / "bbmerge.sh").exists() else set()
    if packages := [package for package in packages if package not in present]:
        print(f"Installing with apt, as root: {', '.join(packages)}", flush=True)
        sudo = ["sudo"] if os.geteuid() else []
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        run([*apt, "update"])
        run([*apt, "install", "--no-install-recommends", *packages])


def link_debian_tools(nextflow_version: str) -> None:
    """Debian leaves some BBTools scripts off PATH, and may put the wrong Java first on it."""
    tools = check_tools()
    links = []
    if tools["BBTools"].problem:
        links += [DEBIAN_BBTOOLS / script for script in BBTOOLS_SCRIPTS]
    if tools["Java"].problem:
        javas = sorted(DEBIAN_JAVAS.glob("*/bin/java"))
        links += [
            java
            for java in javas
            if not java_problem(version_of([str(java), "--version"]), nextflow_version)
        ][:1]
    for target in filter(Path.exists, links):
        (BIN / target.name).unlink(missing_ok=True)
        (BIN / target.name).symlink_to(target)


def run(command: list[str]) -> None:
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise UserError(f"{done.stdout[-2000:]}This failed: {shlex.join(command)}")
