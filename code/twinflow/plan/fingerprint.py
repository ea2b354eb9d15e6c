"""Neither engine looks inside the commands that it runs, so each step is handed a hash of its
code. Edit a step, or a module that it imports, and that step runs again."""

import hashlib
import re
from pathlib import Path

from twinflow.step import STEP_MODULES

SOURCE = Path(__file__).parents[2]
OWN_IMPORT = re.compile(rb"^ *(?:from|import) (twinflow\.[\w.]+)", re.MULTILINE)


def step_fingerprints() -> dict[str, str]:
    return {step: fingerprint(module) for step, module in STEP_MODULES.items() if step != "plan"}


def fingerprint(module: str) -> str:
    digest = hashlib.sha256()
    modules = [module]
    for name in modules:  # grows as imports are found
        path = SOURCE.joinpath(*name.split("."))
        source = (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_bytes()
        digest.update(source)
        imported = {found.decode() for found in OWN_IMPORT.findall(source)}
        modules += sorted(imported - set(modules))
    return digest.hexdigest()[:12]
