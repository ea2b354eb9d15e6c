"""`twinflow-step plan`: Nextflow's way to the plan, since it cannot import Python."""

import json
from pathlib import Path

from twinflow.plan.build import make_plan
from twinflow.plan.results import clear_old_results
from twinflow.plan.versions import record_versions


def plan(project: str, work_folder: str, version: str, mode: str, parameters: str) -> None:
    """Print the plan as JSON. MODE is `run`, or `preview` to leave the results alone."""
    made = make_plan(Path(project), json.loads(parameters), scratch=work_folder)
    if mode == "run" and made["pipelines"]:
        clear_old_results(made, keep_expected=False)  # Nextflow publishes cached results again
        record_versions(made["params"]["outdir"], "nextflow", version)
    print(json.dumps(made))
