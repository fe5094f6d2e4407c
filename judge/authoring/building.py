"""Makes a package's hidden cases and counterexample pool, with its generator and its reference."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field, ValidationError

from judge.authoring.progress import Progress, no_progress
from judge.checking.tools import TOOL_LIMITS, last_line, with_cause
from judge.model.blobs import BlobStore
from judge.model.messages import Message, msg
from judge.model.problem import MAX_TIME_LIMIT_MS, Problem, ProblemError
from judge.model.results import Verdict, verdict_of
from judge.model.validation import describe_finding
from judge.packages.extras import POOL
from judge.sandbox.model import MIB, CompileError
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.case_runner import CaseRunner
from judge.tasks.task import Outcome

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_GENERATOR_LIMITS = replace(TOOL_LIMITS, cpu_ms=300_000, output_bytes=1024 * MIB)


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
            msg(
                "build_lacks_programs",
                "Building needs generators/generate.py and a Python solution in submissions/accepted/.",
            )
        )
    runner = CaseRunner(problem.model_copy(update={"time_limit_ms": MAX_TIME_LIMIT_MS}), data)

    def generate(slot: "Slot") -> bytes:
        run = slot.run(runner.compiled(slot, generator), b"", _GENERATOR_LIMITS, args=[str(seed)])
        return _output(
            Outcome(verdict_of(run, _GENERATOR_LIMITS), run), msg("generator_failed", "The generator failed")
        )

    def solve(slot: "Slot", case: _Generated) -> bytes:
        _validate(slot, runner, case)
        program = runner.compiled(slot, reference.source)
        outcome = runner.run_and_check(slot, program, None, case.input.encode(), None)
        advance()
        failure = msg(
            "reference_failed_on_generated", "{name} failed on {case}", name=reference.name, case=case.name
        )
        return _output(outcome, failure)

    try:
        progress(msg("step_generating", "Generating inputs"), 1)
        cases = _parse(await on_slot(generate))
        advance = progress(msg("step_answering", "Making answers"), len(cases))
        answers = await on_slots(solve, cases)
    except CompileError as error:
        raise ProblemError(
            msg(
                "package_program_does_not_compile",
                "A program of the package does not compile: {cause}",
                cause=str(error),
            )
        ) from error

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
    """Writes what `build` made into a package's folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # it may be a link to another case
        path.write_bytes(content)


def _validate(slot: "Slot", runner: CaseRunner, case: _Generated) -> None:
    """Raises ProblemError unless some group could have this input. Verification then holds it to its own."""
    problem, errors = runner.problem, []
    for args in dict.fromkeys([problem.rules.validator_args, *problem.validator_argument_sets()]):
        if not (error := runner.validate_input(slot, case.input.encode(), args)):
            return
        errors.append(error)
    raise ProblemError(
        msg(
            "generated_input_invalid",
            "{case}: the generated input is invalid: {cause}",
            case=case.name,
            cause=errors[0],
        )
    )


def _output(outcome: Outcome, failure: Message) -> bytes:
    if (verdict := outcome.verdict) is not Verdict.AC:
        failure = msg("failure_with_verdict", "{failure} ({verdict})", failure=failure, verdict=verdict.value)
        raise ProblemError(with_cause(failure, outcome.hint or last_line(outcome.run.stderr)))
    return outcome.output


def _parse(output: bytes) -> list[_Generated]:
    cases, names = [], set()
    for number, line in enumerate(output.splitlines(), 1):
        try:
            cases.append(case := _Generated.model_validate_json(line))
        except ValidationError as error:
            raise ProblemError(
                msg(
                    "generator_line_invalid",
                    "Line {number} from the generator is not like {example}: {cause}",
                    number=number,
                    example='{"name": "secret/01-small", "input": "…"}',
                    cause=describe_finding(error.errors()[0]),
                )
            ) from error
        if case.name in names:
            raise ProblemError(
                msg("generator_repeats_name", "The generator names two cases {name}.", name=case.name)
            )
        names |= {case.name} - {"pool"}
    return cases
