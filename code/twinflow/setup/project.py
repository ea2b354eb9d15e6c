"""The folder with the workflows: finding the user's, and making one with `twinflow init`."""

import shutil
from pathlib import Path

from twinflow.errors import UserError

# pyproject.toml packs the same files into the wheel, under twinflow/project.
PROJECT_FILES = [
    "main.nf",
    "nextflow.config",
    "Snakefile",
    "params.schema.json",
    "parity.toml",
    "requirements.txt",
    "environment.yml",
    "workflows",
    "profiles",
    "data/sampler",
]
PACKAGE = Path(__file__).parents[1]
TEMPLATE = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]


def current_project() -> Path:
    if not Path("params.schema.json").exists() or not Path("main.nf").exists():
        raise UserError(
            "This folder has no twinflow workflows. Go to your clone of twinflow, "
            "or make a folder with: twinflow init DIR"
        )
    return Path.cwd()


def init_project(folder: Path) -> None:
    if taken := [name for name in PROJECT_FILES if (folder / name).exists()]:
        raise UserError(f"{folder} already has {', '.join(taken)}; nothing was written")
    for name in PROJECT_FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if (TEMPLATE / name).is_dir():
            shutil.copytree(TEMPLATE / name, folder / name)
        else:
            shutil.copy(TEMPLATE / name, folder / name)
    print(f"The workflows are in {folder}. Go there and run: twinflow demo")
