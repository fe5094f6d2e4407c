"""leeway.jsonl: the places in a package's answers at which either form of a number passes.

A line names its case and the digest of the input, so it lapses when the case is edited.
"""

from collections.abc import Iterable

from pydantic import ValidationError

from judge.model.blobs import Blob
from judge.model.messages import msg
from judge.model.problem import Case, Leeway, Problem, ProblemError
from judge.packages import limits
from judge.packages.json_files import parse_json
from judge.packages.package import Package

LEEWAY = "leeway.jsonl"
_DIGEST_CHARS = 16


class _Line(Leeway):
    case: str
    input: str


def leeway_text(cases: Iterable[Case]) -> str:
    """The file's text, which is empty if no case has leeway."""
    lines = (
        _Line(case=case.name, input=_digest(case.input), **vars(case.leeway)) for case in cases if case.leeway
    )
    return "".join(line.model_dump_json(exclude_defaults=True) + "\n" for line in lines)


def with_leeway(package: Package, problem: Problem) -> Problem:
    """The problem, with the leeway that the package records for its cases and its pool."""
    if LEEWAY not in package:
        return problem
    recorded = {}
    for number, text in enumerate(package.text(LEEWAY, limits.MAX_POOL_BYTES).split("\n"), 1):
        if text.strip():
            line = _parse(text, number)
            recorded[line.case, line.input] = Leeway(places=line.places, every_zero=line.every_zero)

    def leeway_of(case: Case) -> dict[str, Leeway | None]:
        return {"leeway": recorded.get((case.name, _digest(case.input)))}

    cases = tuple(case.model_copy(update=leeway_of(case)) for case in problem.cases)
    pool = tuple(each.model_copy(update=leeway_of(each.as_case())) for each in problem.pool)
    return problem.model_copy(update={"cases": cases, "pool": pool})


def _parse(text: str, number: int) -> _Line:
    try:
        return parse_json(text, _Line, LEEWAY)
    except ValidationError as error:
        raise ProblemError(
            msg(
                "leeway_line_invalid",
                "{name}: line {line} is damaged. Delete the file, and build or upload the problem again.",
                name=LEEWAY,
                line=number,
            )
        ) from error


def _digest(blob: Blob) -> str:
    return blob.digest[:_DIGEST_CHARS]
