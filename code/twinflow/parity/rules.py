"""Read a rules file, and work out what it allows for each path."""

import re
import tomllib
from dataclasses import dataclass, field
from typing import Any

from pathspec import GitIgnoreSpec
lazy import jsonschema

from twinflow.parity.model import CannotCompare

TEXTS = {"type": ["string", "array"], "items": {"type": "string"}, "minLength": 1, "minItems": 1}
TOLERANCE = {"type": "number", "minimum": 0}
SETTINGS = {
    "ignore": {"type": "boolean"},
    "ignore_lines": TEXTS,
    "ignore_keys": TEXTS,
    "tolerance": TOLERANCE,
    "absolute_tolerance": TOLERANCE,
    "any_order": {"type": "boolean"},
}


def _table(properties: dict[str, Any], *required: str) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


RULE = _table({"files": TEXTS, "why": {"type": "string"}, **SETTINGS}, "files")
RENAME = _table({"from": {"type": "string"}, "to": {"type": "string"}}, "from", "to")
SCHEMA = _table(
    {"rule": {"type": "array", "items": RULE}, "rename": {"type": "array", "items": RENAME}}
)


@dataclass
class Allowance:
    """What the rules allow for one file. By default, nothing."""

    ignored_as: str = ""
    ignore_lines: list[re.Pattern[str]] = field(default_factory=list)
    ignore_keys: list[str] = field(default_factory=list)
    tolerance: float = 0
    absolute_tolerance: float = 0
    any_order: bool = False


class Rules:
    def __init__(self, path: str | None = None) -> None:
        self.rules: list[tuple[GitIgnoreSpec, Allowance]] = []
        self.renames: list[tuple[re.Pattern[str], str]] = []
        if path is None:
            return
        try:
            document = _load(path)
            for rule in document.get("rule", []):
                for pattern in _as_list(rule["files"]):
                    files = GitIgnoreSpec.from_lines([re.sub(r"^\./", "/", pattern)])
                    self.rules.append((files, _allowance(pattern, rule)))
            for rename in document.get("rename", []):
                self.renames.append((re.compile(rename["from"]), rename["to"]))
            self.renamed("")  # finds a mistake in a replacement
        except re.error as error:
            message = f"{error.pattern!r} is not a valid regular expression: {error.msg}"
            raise CannotCompare(f"{path}: {message}") from None
        except OSError as error:
            raise CannotCompare(f"{path}: {error.strerror}") from None
        except (ValueError, IndexError) as error:
            raise CannotCompare(f"{path}: {error}") from None

    def renamed(self, path: str) -> str:
        for pattern, replacement in self.renames:
            path = pattern.sub(replacement, path)
        return path

    def allowance(self, *paths: str) -> Allowance:
        """Every matching rule applies. Of two tolerances, the later counts."""
        total = Allowance()
        for files, rule in self.rules:
            if any(map(files.match_file, paths)):
                total.ignored_as = total.ignored_as or rule.ignored_as
                total.ignore_lines += rule.ignore_lines
                total.ignore_keys += rule.ignore_keys
                total.tolerance = rule.tolerance or total.tolerance
                total.absolute_tolerance = rule.absolute_tolerance or total.absolute_tolerance
                total.any_order |= rule.any_order
        return total


def _load(path: str) -> dict[str, Any]:
    with open(path, encoding="utf-8-sig") as file:
        document = tomllib.loads(file.read())
    for error in jsonschema.Draft202012Validator(SCHEMA).iter_errors(document):
        place = " ".join(str(p + 1) if isinstance(p, int) else p for p in error.absolute_path)
        raise ValueError(f"{place}: {error.message}" if place else error.message)
    return document


def _allowance(pattern: str, rule: dict[str, Any]) -> Allowance:
    label = f"{pattern} ({rule['why']})" if "why" in rule else pattern
    return Allowance(
        ignored_as=label if rule.get("ignore") else "",
        ignore_lines=[re.compile(line) for line in _as_list(rule.get("ignore_lines", []))],
        ignore_keys=_as_list(rule.get("ignore_keys", [])),
        tolerance=rule.get("tolerance", 0),
        absolute_tolerance=rule.get("absolute_tolerance", 0),
        any_order=rule.get("any_order", False),
    )


def _as_list(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value
