"""Runs a problem's generator, and reads the inputs that it prints."""

from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field, ValidationError

from judge.checking.programs import compiled
from judge.checking.tools import TOOL_LIMITS, last_line, with_cause
from judge.model.messages import Message, msg
from judge.model.problem import POOL_CASE, ProblemError, Source
from judge.model.results import Verdict, verdict_of
from judge.model.validation import describe_finding
from judge.sandbox.model import MIB
from judge.tasks.task import Outcome

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot


class Generated(BaseModel):
    name: str = Field(pattern=r"^(pool|secret(/[A-Za-z0-9_][A-Za-z0-9_.-]*)+)$")
    input: str


def generate(slot: "Slot", generator: Source, seed: int, cpu_ms: int = 300_000) -> list[Generated]:
    """Returns the hidden inputs and the pool's. Raises ProblemError or CompileError."""
    limits = replace(TOOL_LIMITS, cpu_ms=cpu_ms, output_bytes=1024 * MIB)
    run = slot.run(compiled(slot, generator), b"", limits, args=[str(seed)])
    outcome = Outcome(verdict_of(run, limits), run)
    return _parse(output_of(outcome, msg("generator_failed", "The generator failed")))


def output_of(outcome: Outcome, failure: Message) -> bytes:
    """Returns what a program printed, or raises ProblemError if it failed."""
    if (verdict := outcome.verdict) is not Verdict.AC:
        failure = msg("failure_with_verdict", "{failure} ({verdict})", failure=failure, verdict=verdict.value)
        raise ProblemError(with_cause(failure, outcome.hint or last_line(outcome.run.stderr)))
    return outcome.output


def _parse(output: bytes) -> list[Generated]:
    cases, names = [], set()
    for number, line in enumerate(output.splitlines(), 1):
        try:
            cases.append(case := Generated.model_validate_json(line))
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
        names |= {case.name} - {POOL_CASE}
    return cases
