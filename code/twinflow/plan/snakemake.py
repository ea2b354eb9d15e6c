"""Snakemake's way to the plan."""

import os
import re
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

import psutil

from twinflow.errors import UserError
from twinflow.plan.build import make_plan
from twinflow.plan.containers import container_environment
from twinflow.plan.paths import PLAIN_PATH
from twinflow.plan.results import clear_old_results
from twinflow.plan.versions import record_versions

# Snakemake writes a job's inputs into its cluster command so loosely quoted that a title with one
# of these would fail, or run. Such jobs stay on this machine.
BREAKS_SUBMISSION = re.compile(r"""['"$`\\]""")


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
    if not PLAIN_PATH.fullmatch(sys.executable):
        sys.executable = "python"  # Snakemake writes this into each cluster job without quotes
    limit_memory(workflow, plan["params"]["max_memory_gb"])
    if "reads" in plan["pipelines"]:
        os.environ.update(container_environment(plan))
    if workflow.is_main_process:
        print(plan["banner"], file=sys.stderr)  # stdout may be a DAG on its way to Graphviz
    return plan


def limit_memory(workflow: Any, max_memory_gb: int | None) -> None:
    """Snakemake clamps threads to the machine, but memory only to a limit that it is given."""
    if max_memory_gb:
        workflow.register_resource("mem_mb", max_memory_gb * 1024)
    elif workflow.is_main_process and "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", psutil.virtual_memory().total // 2**20)


def suit_the_executor(workflow: Any) -> None:
    if workflow.local_exec:
        # It spares a cluster's queue. Here, its timer would only hold up the exit by a second.
        workflow.scheduler.job_rate_limiter = None
        # Weighing every ready job for each free core is quadratic. This is --scheduler-subsample.
        workflow.scheduler.subsample = workflow.scheduler.subsample or 4 * workflow.cores
    else:
        for job in workflow.dag.needrun_jobs():
            if any(BREAKS_SUBMISSION.search(file) for file in job.input):
                workflow.localrules(job.rule.name)


def start_run(workflow: Any, plan: dict[str, Any]) -> None:
    """Clear out what this run replaces, and record the versions that replace it."""
    suit_the_executor(workflow)
    if workflow.touch:  # --touch declares the old outputs good
        return
    clear_old_results(plan, keep_expected=True)
    record_versions(plan["params"]["outdir"], "snakemake", metadata.version("snakemake"))
    # Snakemake removes an old output when its job starts, which after a failure is never.
    for job in workflow.dag.needrun_jobs():
        for output in job.output:
            Path(output).unlink(missing_ok=True)
