import json
from importlib.resources import files

import jsonschema
import pytest

from counters.makers import fastq, write
from twinflow.dropout import schema
from twinflow.dropout.records.count import make_record

SCHEMA = json.loads(files("twinflow.dropout").joinpath("record.schema.json").read_text())


@pytest.mark.parametrize("name", ["Record", "StepCount", "RunDetails", "StepRun"])
def test_the_schema_has_the_keys_that_the_code_writes(name):
    published, written = SCHEMA["$defs"].get(name, SCHEMA), getattr(schema, name)
    assert set(published["properties"]) == set(written.__annotations__)
    assert set(published.get("required", [])) == written.__required_keys__


def test_a_record_in_every_state_is_valid_and_a_made_up_zero_is_not(tmp_path):
    def step(name, content, status="done"):
        outputs = [write(tmp_path / name, content)]
        task = {"status": status, "outputs": outputs, "consumed": [], "log": "x.log", "exit": 0}
        return {"step": name, "parents": [], "shared": False, "tasks": [task]}

    steps = [step("a.fq", fastq("ab")), step("b.fq", ""), step("c.tsv", "x\ty\n")]
    steps += [step("d.fq", fastq("ab")[:-3]), step("e.html", "<html>")]
    steps += [step("f.fq", "", "open"), step("g.fq", "", "failed")]
    plan = {"sample": "s", "engine": "nextflow", "tracker": "0", "steps": steps}
    record = make_record(plan | {"cut_off": False, "trace_only": False})
    assert len({entry["state"] for entry in record["steps"]}) == len(steps)

    jsonschema.validate(record, SCHEMA)
    record["steps"][-1]["count"] = 0
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(record, SCHEMA)
