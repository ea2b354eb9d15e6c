"""Give each step its verdict: is a loss there the step's fault, or one sample's?"""

from twinflow.dropout.analysis.cohort import Cohort, Step
from twinflow.dropout.analysis.diagnosis import Diagnosis, follows_loss
from twinflow.dropout.schema import INPUT

FEWEST_FOR_A_VERDICT = 3


def verdicts(cohort: Cohort, diagnoses: list[Diagnosis]) -> dict[Step, str]:
    found: dict[Step, dict[str, str]] = {step: {} for step in cohort.steps}
    for diagnosis in diagnoses:
        for finding in diagnosis.findings:
            if finding.status != "unfinished":
                found[finding.cell.step][diagnosis.sample] = finding.status
    return {step: _verdict(step, found[step]) for step in cohort.steps}


def _verdict(step: Step, found: dict[str, str]) -> str:
    entered = sum(
        sample in found or (cell.state != "not_run" and not follows_loss(cell, sample))
        for sample, cell in step.cells.items()
    )
    vanished = sum(status != "low" for status in found.values())
    if step.name == INPUT:
        all_empty = vanished == entered >= FEWEST_FOR_A_VERDICT
        return "systemic" if all_empty else "sample_specific" if found else "ok"
    if not (step.halves or found):
        return "ok"
    if entered < FEWEST_FOR_A_VERDICT:
        return "undetermined"
    return "systemic" if step.halves or vanished > entered / 2 else "sample_specific"
