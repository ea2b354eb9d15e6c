"""Join the lanes of one sample."""

import os
import zlib

import dnaio
from isal.isal_zlib import error as inflate_error

from twinflow.errors import UserError

DAMAGED: tuple[type[Exception], ...] = (
    dnaio.FileFormatError,
    EOFError,
    OSError,
    zlib.error,
    inflate_error,
)


def join_lanes(output: str, lanes: str, files: list[str]) -> None:
    """Write one FASTQ. FILES go lane by lane, and the mates of a pair end up next to each other."""
    mates = len(files) // int(lanes)
    with dnaio.open(output, mode="w", fileformat="fastq") as joined:
        for start in range(0, len(files), mates):
            lane = files[start : start + mates]
            try:
                with dnaio.open(*lane, fileformat="fastq") as reads:
                    for fragment in reads:
                        for read in fragment if mates == 2 else [fragment]:
                            joined.write(read)
            except DAMAGED as error:
                names = " and ".join(map(os.path.realpath, lane))
                raise UserError(f"cannot read {names}: {' '.join(str(error).split())}") from None
