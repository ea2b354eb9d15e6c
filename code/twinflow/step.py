"""`twinflow-step NAME VALUE... [--LIST VALUE...]`: the command that both engines run.

It calls the function NAME with those values. It starts once for each sample and step, so it
imports that one function and no argument parser.
"""

import gc
import os
import sys

from twinflow.errors import UserError

STEP_MODULES = {
    "plan": "twinflow.plan.command",
    "remove_pg": "twinflow.books.clean",
    "count_words": "twinflow.books.count",
    "basic_stats": "twinflow.books.stats",
    "merge_basic_stats": "twinflow.books.merge",
    "jsd_divergence": "twinflow.books.divergence",
    "merge_jsd": "twinflow.books.merge",
    "group_jsd_stats": "twinflow.books.grouping",
    "heatmap": "twinflow.books.figure",
    "multiqc": "twinflow.reads.summary",
}


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in STEP_MODULES:
        sys.exit(f"{__doc__.splitlines()[0]}\nNAME is one of: {', '.join(STEP_MODULES)}")
    name, *words = sys.argv[1:]

    values: list[str] = []
    lists: dict[str, list[str]] = {}
    current = values
    for word in words:
        if word.startswith("--"):
            current = lists.setdefault(word[2:], [])
        else:
            current.append(word)

    # A step is short and has one core: collecting cycles and starting BLAS threads only cost time.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    step = getattr(__import__(STEP_MODULES[name], fromlist=[name]), name)
    kinds = step.__annotations__
    value_names = [key.upper() for key in kinds if kinds[key] is str]
    list_names = [key for key in kinds if kinds[key] == list[str]]
    if len(values) != len(value_names) or set(lists) != set(list_names):
        usage = [*value_names, *(f"--{key} ..." for key in list_names)]
        sys.exit(f"Error: {name} takes {' '.join(usage)}")
    try:
        step(*values, **lists)
    except (UserError, OSError) as error:
        sys.exit(f"Error: {error}")
