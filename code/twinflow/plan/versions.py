"""Record the software that runs outside the BBTools steps."""

import platform
from importlib import metadata
from pathlib import Path

PACKAGES = ["twinflow", "numpy", "scipy", "matplotlib", "dnaio", "pysam", "multiqc"]


def record_versions(outdir: str, engine: str, engine_version: str) -> None:
    versions = {engine: engine_version, "python": platform.python_version()}
    versions |= {package: metadata.version(package) for package in PACKAGES}
    rows = [("software", "version"), *versions.items()]
    Path(outdir, "pipeline_info", "versions.tsv").write_text(
        "".join(f"{name}\t{version}\n" for name, version in rows)
    )
