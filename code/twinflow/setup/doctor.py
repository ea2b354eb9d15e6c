"""`twinflow doctor`: each tool, whether it serves, and the command that fixes it."""

import platform
import shutil
from pathlib import Path

from twinflow.setup.install import BIN, USE_CONDA
from twinflow.setup.tools import Tool, check_tools


def print_diagnosis(project: Path, users_path: str) -> int:
    rows = [(Tool("Python", platform.python_version(), ""), "")]
    for tool in check_tools().values():
        needs_conda = tool.apt_packages and not shutil.which("apt-get")
        rows.append((tool, USE_CONDA if needs_conda else "twinflow setup"))

    # The engines look for our commands on the user's PATH, not on the one that we gave ourselves.
    inactive = "" if shutil.which("twinflow-step", path=users_path) else "not on your PATH"
    rows.append((Tool("twinflow-step", "", inactive), f". {BIN / 'activate'}"))
    if (project / "main.nf").exists():
        unmade = "" if (project / "data" / "reads").is_dir() else "not made yet"
        rows.append((Tool("Example data", "", unmade), "twinflow data"))

    for tool, fix in rows:
        verdict = f"PROBLEM: {tool.problem}. Fix: {fix}" if tool.problem else "ok"
        print(f"{tool.name:<17}{tool.version:<10}{verdict}")
    problems = sum(bool(tool.problem) for tool, _ in rows)
    print(f"\n{problems} to fix." if problems else "\nEverything serves.")
    return 1 if problems else 0
