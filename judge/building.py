"""Makes a package's hidden cases and counterexample pool, with its generator and its reference."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field, ValidationError

from judge.blobs import BlobStore
from judge.examiner import SCRIPT_LIMITS, Examiner, last_line
from judge.packages.extras import POOL
from judge.problem import MAX_TIME_LIMIT_MS, Problem, ProblemError
from judge.results import Verdict, verdict_of
from judge.sandbox.model import MIB, CompileError, Limits, RunResult
from judge.scheduler import on_slot, on_slots
from judge.verification import Progress, no_progress

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_GENERATOR_LIMITS = replace(SCRIPT_LIMITS, cpu_ms=300_000, output_bytes=1024 * MIB)


class _Generated(BaseModel):
    name: str = Field(pattern=r"^(pool|secret(/[A-Za-z0-9_][A-Za-z0-9_.-]*)+)$")
    input: str


async def build(
    problem: Problem, data: BlobStore, seed: int, progress: Progress = no_progress
) -> dict[str, bytes]:
    """The files to write, by their path in the package. Raises ProblemError."""
    generator, reference = problem.generator, problem.reference
    if generator is None or reference is None:
        raise ProblemError(
            "Building needs generators/generate.py and a Python solution in submissions/accepted/."
        )
    examiner = Examiner(problem.model_copy(update={"time_limit_ms": MAX_TIME_LIMIT_MS}), data)

    def generate(slot: "Slot") -> bytes:
        run = slot.run(examiner.compiled(slot, generator), b"", _GENERATOR_LIMITS, args=[str(seed)])
        return _output(run, _GENERATOR_LIMITS, "The generator failed")

    def solve(slot: "Slot", case: _Generated) -> bytes:
        if objection := examiner.objection(slot, case.input.encode(), ()):
            raise ProblemError(f"{case.name}: the generated input is invalid: {objection}")
        run = slot.run(examiner.compiled(slot, reference.source), case.input.encode(), examiner.limits)
        advance()
        return _output(run, examiner.limits, f"{reference.name} failed on {case.name}")

    try:
        progress("Generating inputs", 1)
        cases = _parse(await on_slot(generate))
        advance = progress("Making answers", len(cases))
        answers = await on_slots(solve, cases)
    except CompileError as error:
        raise ProblemError(f"A program of the package does not compile: {error}") from error

    files: dict[str, bytes] = {}
    pool = []
    hidden = {case.input for case in cases if case.name != "pool"}
    for case, answer in zip(cases, answers, strict=True):
        if case.name != "pool":
            files |= {f"data/{case.name}.in": case.input.encode(), f"data/{case.name}.ans": answer}
        elif case.input not in hidden:
            pool.append(json.dumps({"input": case.input, "answer": answer.decode(errors="replace")}) + "\n")
    return files | {POOL: "".join(pool).encode()} if pool else files


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # it may be a link to another case
        path.write_bytes(content)


def _output(run: RunResult, limits: Limits, failure: str) -> bytes:
    if (verdict := verdict_of(run, limits)) is not Verdict.AC:
        raise ProblemError(f"{failure} ({verdict}). {last_line(run.stderr)}".strip())
    return run.stdout


def _parse(output: bytes) -> list[_Generated]:
    cases, names = [], set()
    for number, line in enumerate(output.splitlines(), 1):
        try:
            cases.append(case := _Generated.model_validate_json(line))
        except ValidationError as error:
            raise ProblemError(
                f'Line {number} from the generator is not like {{"name": "secret/01-small", "input": "…"}}: '
                f"{error.errors()[0]['msg']}"
            ) from error
        if case.name in names:
            raise ProblemError(f"The generator names two cases {case.name}.")
        names |= {case.name} - {"pool"}
    return cases
