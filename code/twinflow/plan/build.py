"""Turn what the user typed into the plan that both engines follow."""

from pathlib import Path
from typing import Any

from twinflow.errors import UserError
from twinflow.plan.fingerprint import step_fingerprints
from twinflow.plan.inputs import plan_books, plan_reads
from twinflow.plan.parameters import check_parameters, load_schema, parameter_help
from twinflow.plan.paths import check_outdir

PIPELINES = {"books": plan_books, "reads": plan_reads}
MOST_PROBLEMS_SHOWN = 50


def make_plan(project: Path, given: dict[str, Any], scratch: str | None = None) -> dict[str, Any]:
    """Raise one UserError with every problem, or return the plan, which is plain JSON data."""
    problems: list[str] = []
    schema = load_schema(project)
    params = check_parameters(schema, given, problems)
    if params["help"]:
        return {"params": params, "pipelines": [], "banner": parameter_help(schema)}

    params["outdir"] = check_outdir(params["outdir"] or "results", problems)
    plan: dict[str, Any] = {
        "params": params,
        "pipelines": [name for name in PIPELINES if params["pipeline"] in (name, "all")],
        "scratch": scratch or f"{params['outdir']}.work",
        "code": step_fingerprints(),
    }
    for name in plan["pipelines"]:
        plan[name] = PIPELINES[name](params, project / "data", plan["scratch"], problems)
    if problems:
        raise UserError(problem_list(problems))

    notes = [note for name in plan["pipelines"] for note in plan[name].pop("notes")]
    return plan | {"banner": "\n".join([*notes, f"Results: {params['outdir']}"])}


def problem_list(problems: list[str]) -> str:
    lines = [f"  - {problem}" for problem in problems[:MOST_PROBLEMS_SHOWN]]
    if len(problems) > MOST_PROBLEMS_SHOWN:
        lines.append(f"  ... and {len(problems) - MOST_PROBLEMS_SHOWN:,} more")
    return "\n".join(["Nothing was run. Please fix:", *lines])
