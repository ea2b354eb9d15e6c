import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

from counters.makers import write

MANUAL = (Path(__file__).parents[2] / "docs" / "formats.md").read_text()
MOLECULE = "water\n\n\n  1  0  0  0  0  0  0  0  0  0999 V2000\nM  END\n$$$$\n"


def test_the_manuals_example_is_found_and_a_broken_package_is_passed_over(tmp_path):
    module, settings = (
        re.search(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]
        for language in ("python", "toml")
    )
    [(group, entries)] = tomllib.loads(settings)["project"]["entry-points"].items()
    entries["broken"] = "no_such_module:FORMAT"
    # What pip would install.
    write(tmp_path / "sdf_counter.py", module)
    write(tmp_path / "sdf_counter-1.dist-info" / "METADATA", "Name: sdf-counter\nVersion: 1\n")
    lines = [f"[{group}]", *(f"{name} = {target}" for name, target in entries.items())]
    write(tmp_path / "sdf_counter-1.dist-info" / "entry_points.txt", "\n".join(lines))

    path = write(tmp_path / "library.gz", MOLECULE * 3)
    script = f"from twinflow.dropout.counters import count_file; print(*count_file({path!r})[:5])"
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.stdout == "sdf 3 3 molecules data\n"
    assert "no_such_module" in done.stderr
