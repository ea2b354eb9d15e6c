"""The result of a comparison."""

from dataclasses import dataclass, field

EXIT_STATUS = {"same": 0, "different": 1, "error": 2}


class CannotCompare(Exception):
    """No answer can be given, for the reason in the message."""


@dataclass
class FileResult:
    path: str
    verdict: str = "same"  # or different, ignored, error
    summary: str = ""
    details: list[str] = field(default_factory=list)
    forgiven: list[str] = field(default_factory=list)  # what was looked through, or allowed

    def differs(self, summary: str, details: list[str] | None = None) -> None:
        self.verdict = "different"
        self.summary = f"{self.summary}; {summary}" if self.summary else summary
        self.details += details or []

    def forgive(self, what: str) -> None:
        if what not in self.forgiven:
            self.forgiven.append(what)


@dataclass
class Parting:
    """The first step at which two tracked runs have different counts."""

    folder: str
    step: str
    samples: dict[str, tuple[str, str]]  # what each has in A, and in B


@dataclass
class Comparison:
    a: str
    b: str
    files: list[FileResult] = field(default_factory=list)
    partings: list[Parting] = field(default_factory=list)
    problem: str = ""  # why nothing could be compared

    def having(self, verdict: str) -> list[FileResult]:
        return [file for file in self.files if file.verdict == verdict]

    @property
    def verdict(self) -> str:
        if self.having("different"):
            return "different"
        return "error" if self.problem or self.having("error") else "same"
