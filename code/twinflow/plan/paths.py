"""Keep the user's paths away from shells.

BBTools' scripts `eval` their arguments, so a space breaks them and `$(...)` runs, however it is
quoted. They see only links that we name, and an output folder that we have checked.
"""

import hashlib
import os
import re
import shutil
from pathlib import Path

PLAIN_PATH = re.compile(r"[A-Za-z0-9_./][A-Za-z0-9_./+-]*")
# Nextflow follows our link, then writes the path behind it into a script with these unescaped.
BREAKS_STAGING = re.compile(r"[$*?\[{\x00-\x1f\udc80-\udcff]")


def check_outdir(given: str, problems: list[str]) -> str:
    # A relative path steps around a space in the name of the folder that we are in.
    outdir = os.path.normpath(given if PLAIN_PATH.fullmatch(given) else os.path.relpath(given))
    real = Path(outdir).resolve()
    nearest = next(folder for folder in [real, *real.parents] if folder.exists())
    if not PLAIN_PATH.fullmatch(outdir):
        problems.append(f"outdir: {given!r} may hold only A-Z, a-z, 0-9 and _ . / + -")
    elif Path.cwd().is_relative_to(real):
        problems.append(f"outdir: {given!r} holds the folder that you are in; give it its own")
    elif not nearest.is_dir() or not os.access(nearest, os.W_OK):
        problems.append(f"outdir: {nearest} is not a folder that you can write to")
    return outdir


def plain_link(file: Path, name: str, scratch: str) -> str:
    """Link FILE as SCRATCH/inputs/<stamp>/NAME.

    The stamp changes whenever the file does. Snakemake reruns a job whose input has another name,
    but would overlook a file replaced by an older one.
    """
    file = file.resolve()
    status = file.stat()
    stamp = hashlib.sha256(ascii([str(file), status.st_size, status.st_mtime_ns]).encode())
    link = Path(scratch, "inputs", stamp.hexdigest()[:12], name)
    link.parent.mkdir(parents=True, exist_ok=True)
    if link.exists():
        return str(link)
    if not BREAKS_STAGING.search(str(file)):
        link.symlink_to(file)
    else:
        try:
            link.hardlink_to(file)
        except OSError:  # on another disk; rename last, so that half a copy is never used
            Path(shutil.copy2(file, link.with_suffix(".partial"))).rename(link)
    return str(link)
