"""Why a file was not imported."""

from collections.abc import Sequence
from dataclasses import dataclass

from dealsift_core.errors import InvalidInputError, PageTooLargeError

MAX_PROBLEMS = 20


@dataclass(frozen=True, slots=True)
class LineProblem:
    line: int
    cause: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


class ImportRefusedError(InvalidInputError):
    """Names the first `MAX_PROBLEMS` lines that cannot be read."""

    code = "import_refused"

    def __init__(self, problems: Sequence[LineProblem]) -> None:
        super().__init__(problems)
        self.problems = problems[:MAX_PROBLEMS]
        self.has_more = len(problems) > MAX_PROBLEMS

    def __str__(self) -> str:
        return f"nothing was imported: {'. '.join(map(str, self.problems))}{'. And more' if self.has_more else ''}"


class ImportTooLargeError(PageTooLargeError):
    code = "import_too_large"
