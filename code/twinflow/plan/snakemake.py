"""Snakemake's way to the plan."""

import os
import sys
from pathlib import Path
from typing import Any

from twinflow.errors import UserError
from twinflow.plan.build import make_plan
from twinflow.plan.results import clear_old_results


def plan_or_exit(workflow: Any, config: dict[str, Any]) -> dict[str, Any]:
    # os._exit, because Snakemake answers any exception in a Snakefile with a traceback.
    try:
        plan = make_plan(Path(workflow.basedir), config)
    except (UserError, OSError) as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    if not plan["pipelines"]:
        print(plan["banner"], flush=True)
        os._exit(0)
    if workflow.is_main_process:
        print(plan["banner"], file=sys.stderr)  # stdout may be a DAG on its way to Graphviz
    return plan


def clear_stale_results(workflow: Any, plan: dict[str, Any]) -> None:
    """Snakemake removes an old output when its job starts, which after a failure is never."""
    if workflow.touch:  # --touch declares the old outputs good
        return
    clear_old_results(plan, keep_expected=True)
    for job in workflow.dag.needrun_jobs():
        for output in job.output:
            Path(output).unlink(missing_ok=True)
