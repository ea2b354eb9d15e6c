"""Count one sample's plan into its record."""

import functools

from twinflow.dropout import counters, storage
from twinflow.dropout.counters import Count, Part
from twinflow.dropout.names import WORD, lane_name, shared_name
from twinflow.dropout.records.outputs import NOT_COUNTED, Output, choose, list_outputs, role_by_name
from twinflow.dropout.schema import (
    INPUT,
    SCHEMA_VERSION,
    Plan,
    PlannedStep,
    PlannedTask,
    Record,
    RunDetails,
    StepCount,
    StepRun,
)


def make_record(plan: Plan) -> Record:
    counter = _SampleCounter(plan)
    for step in plan["steps"]:
        counter.add(step)
    return Record(
        schema_version=SCHEMA_VERSION,
        sample=plan["sample"],
        cut_off=plan["cut_off"],
        trace_only=plan["trace_only"],
        steps=list(counter.counts.values()),
        run=RunDetails(engine=plan["engine"], tracker=plan["tracker"], steps=counter.details),
    )


class _SampleCounter:
    def __init__(self, plan: Plan) -> None:
        self.sample = plan["sample"]
        settings = plan.get("settings", {})
        self.patterns = settings.get("main_outputs", {})
        self.filters = counters.Filters(**settings.get("filters", {}))  # type: ignore[arg-type]
        self.counts: dict[str, StepCount] = {}
        self.details: dict[str, StepRun] = {}
        self.latest: dict[str, StepCount | None] = {}  # the last known count on the way to a step
        self.passed: dict[str, list[str]] = {}  # the parents of cohort steps with nothing to count
        self.lane_of: dict[str, str] = {}

    def add(self, step: PlannedStep) -> None:
        name = step["step"]
        parents = sorted({p for given in step["parents"] for p in self.passed.get(given, [given])})
        parent = self._deepest([count for p in parents if (count := self.latest[p])])
        entry = StepCount(
            step=name,
            parents=parents,
            state="uncounted",
            count=None,
            unit="",
            records=None,
            role="",
            columns=[],
            lanes={},
            cleaned_up=False,
        )
        task = min(step["tasks"], key=lambda t: ("failed", "open", "done").index(t["status"]))
        details = StepRun(log=task["log"])
        if "exit" in task:
            details["exit"] = task["exit"]

        if task["status"] != "done":
            entry["state"] = "failed" if task["status"] == "failed" else "not_run"
            entry["role"] = role_by_name(task["outputs"])
        elif problems := [task["problem"] for task in step["tasks"] if "problem" in task]:
            entry["state"], details["problem"] = "unreadable", problems[0]
        elif step["shared"]:
            if not self._count_carried(step, entry, details):
                self.passed[name] = parents
                return
        else:
            self._count_own(step, parent, entry, details)
        self.counts[name], self.details[name] = entry, details
        self.latest[name] = parent if entry["count"] is None else entry

    def _deepest(self, known: list[StepCount]) -> StepCount | None:
        order = list(self.counts)
        return max(known, key=lambda count: order.index(count["step"]), default=None)

    def _count_own(
        self, step: PlannedStep, parent: StepCount | None, entry: StepCount, details: StepRun
    ) -> None:
        name, tasks = step["step"], step["tasks"]
        unit = parent["unit"] if parent else ""
        made_by: dict[str, PlannedTask] = {}
        outputs: list[Output] = []
        for task in tasks:
            for output in list_outputs(task, (self.sample, name), unit):
                made_by[output.path] = task
                outputs.append(output._replace(reject=False) if name == INPUT else output)
        main = choose(outputs, unit, self.patterns.get(name))
        paths = details["files"] = [output.path for output in main]
        entry["role"] = main[0].role if main else ""
        handed_on = tuple(path for task in tasks for path in task.get("handed_on", ()))
        if any(path.startswith(handed_on) for path in paths) or "feeds_others" in tasks[0]:
            details["handed_on"] = True
        absent = [output for output in main if output.kind.state == "missing"]

        if any(task.get("gone") for task in tasks) or any(output.consumed for output in absent):
            entry["cleaned_up"] = True
        elif name == INPUT and not main:
            _fill(entry, Count("", 0, 0, "", "empty"))
        elif all(task.get("wrote_nothing") for task in tasks) or (absent and name == INPUT):
            entry["state"] = "missing"
        elif main and not absent and entry["role"] not in NOT_COUNTED:
            parts = _alternatives_once(counters.count_parts(paths, self.filters), parent, made_by)
            total = counters.add_up([part.count for part in parts])
            _fill(entry, total)
            details["files"] = [path for part in parts for path in part.paths]
            if total.unit == "rows" and all(map(_is_one_liner, parts)):
                entry["role"] = "text"
            if total.problem:
                details["problem"] = total.problem
            if total.count is not None:
                entry["lanes"] = self._count_lanes(name, parts, made_by)

    def _count_lanes(
        self, step: str, parts: list[Part], made_by: dict[str, PlannedTask]
    ) -> dict[str, int]:
        if step == INPUT and len(parts) > 1:
            names = [shared_name(part.paths) or lane_name(part.paths) for part in parts]
            for number, (name, part) in enumerate(zip(names, parts, strict=True), start=1):
                label = name if names.count(name) == 1 else f"{name} #{number}"
                self.lane_of.update(dict.fromkeys(part.paths, label))
        lanes: dict[str, int] = {}
        for part in parts if self.lane_of else ():
            sources = part.paths if step == INPUT else made_by[part.paths[0]].get("sources", ())
            found = {self.lane_of[path] for path in sources if path in self.lane_of}
            if len(found) == 1:
                lane = found.pop()
                lanes[lane] = lanes.get(lane, 0) + (part.count.count or 0)
        return lanes

    def _count_carried(self, step: PlannedStep, entry: StepCount, details: StepRun) -> bool:
        """Count this sample's genotype column in a cohort's files, if they have one."""
        found = {}
        for task in step["tasks"]:
            for path in task["outputs"]:
                if count := _column_of(self.sample, path):
                    found[path] = count
                    break
        if found:
            _fill(entry, counters.add_up(list(found.values())))
            entry["role"] = "sequence"
            details["files"] = list(found)
        return bool(found)


def _fill(entry: StepCount, count: Count) -> None:
    entry["state"], entry["unit"], entry["columns"] = count.state, count.unit, list(count.columns)
    entry["count"], entry["records"] = count.count, count.records


def _is_one_liner(part: Part) -> bool:
    """`Longest contig:<tab>12 kb` in a .txt is a note, and no table that lost its rows."""
    return part.paths[0].endswith(".txt") and (part.count.count or 0) <= 1


def _alternatives_once(
    parts: list[Part], parent: StepCount | None, made_by: dict[str, PlannedTask]
) -> list[Part]:
    """Chunks add up. Of different tables, or of more than went in, only the largest counts."""
    if len(parts) == 1 or any(part.count.count is None for part in parts):
        return parts
    largest = max(parts, key=lambda part: part.count.count or 0)
    if largest.count.unit == "rows":
        like_parent = [p for p in parts if parent and list(p.count.columns) == parent["columns"]]
        columns = (like_parent or [largest])[0].count.columns
        parts = [part for part in parts if part.count.columns == columns]
    one_task = len({id(made_by[part.paths[0]]) for part in parts}) == 1
    total = sum(part.count.count or 0 for part in parts)
    if one_task and parent and parent["unit"] == largest.count.unit != "rows":
        return [largest] if total > (parent["count"] or 0) else parts
    return parts


def _column_of(sample: str, path: str) -> Count | None:
    carried = _carried(path, storage.modified(path)) if storage.exists(path) else {}
    if sample in carried:
        return carried[sample]
    # Without read groups, callers name a column after its file: `sorted/A.bam`.
    named = [column for column in carried if _words(sample) in _words(column)]
    return carried[min(named, key=len)] if named else None


@functools.cache
def _words(name: str) -> str:
    """Spelled so that `in` compares whole words, whatever separates them."""
    return f" {' '.join(WORD.findall(name))} "


@functools.lru_cache(maxsize=256)
def _carried(path: str, _modified: float) -> dict[str, Count]:
    """One pass over a cohort's file serves every sample."""
    return counters.count_carried(path)
