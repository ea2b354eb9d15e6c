"""Type, check and list the parameters, from params.schema.json."""

import json
import re
import textwrap
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

Schema = dict[str, dict[str, Any]]


def load_schema(project: Path) -> Schema:
    schema: Schema = json.loads((project / "params.schema.json").read_bytes())["properties"]
    return schema


def check_parameters(schema: Schema, given: dict[str, Any], problems: list[str]) -> dict[str, Any]:
    """Every parameter with its typed value. One that is unset or wrong keeps its default."""
    params = {name: rules["default"] for name, rules in schema.items()}
    for name, value in sorted(given.items()):
        if name not in schema:
            nearest = get_close_matches(name.lower(), schema, n=1)
            hint = f"did you mean {nearest[0]}?" if nearest else "the parameter help lists them"
            problems.append(f"{name}: no such parameter; {hint}")
        elif value is not None:
            value = typed(value, schema[name]["type"])
            if problem := what_is_wrong(value, schema[name]):
                problems.append(f"{name}: {problem}")
            else:
                params[name] = value
    return params


def typed(value: object, expected: str) -> object:
    """Each engine guesses types its own way, and Nextflow 26 not at all: start again from text."""
    text = str(value)
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if re.fullmatch(r"-?[0-9]{1,18}", text):
        return int(text)
    return value if expected == "string" else text


def what_is_wrong(value: object, rules: dict[str, Any]) -> str | None:
    if "enum" in rules and value not in rules["enum"]:
        nearest = get_close_matches(str(value).lower(), rules["enum"], n=1)
        hint = f"; did you mean {nearest[0]}?" if nearest else ""
        return f"{value!r} is not one of {', '.join(rules['enum'])}{hint}"
    if rules["type"] == "string" and (not isinstance(value, str) or not value):
        return "needs a path; write ./ before one that looks like a number, as in ./007"
    error = next(Draft202012Validator(rules).iter_errors(value), None)
    return error.message if error else None


def parameter_help(schema: Schema) -> str:
    lines = [
        "nextflow run main.nf --NAME VALUE ...",
        "snakemake --cores N --config NAME=VALUE ...",
        "",
    ]
    for name, rules in schema.items():
        kind = "|".join(rules.get("enum", [rules["type"]]))
        default = "" if rules["default"] is None else f" Default: {json.dumps(rules['default'])}."
        heading = f"  {name:<15}{kind:<17}"
        lines += textwrap.wrap(
            rules["description"] + default,
            width=100,
            initial_indent=heading,
            subsequent_indent=" " * len(heading),
        )
    return "\n".join(lines)
