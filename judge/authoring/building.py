"""Makes a package's hidden cases and counterexample pool, with its generator and its reference."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.authoring.fairness import (
    leeway_note,
    pool_note,
    refuse_ties,
    rounding_step,
    unchecked_warnings,
)
from judge.authoring.generating import Generated, generate, output_of
from judge.authoring.progress import Progress, no_progress
from judge.authoring.strengthening import BUDGET_S, is_added, strengthen
from judge.checking.programs import compiled
from judge.model.blobs import Blob, BlobStore
from judge.model.messages import Message, msg
from judge.model.problem import MAX_TIME_LIMIT_MS, POOL_CASE, Case, Problem, ProblemError, as_case_text
from judge.packages.extras import POOL
from judge.packages.leeway import LEEWAY, leeway_text
from judge.rounding.subjects import Subject, stored_subjects
from judge.rounding.survey import BUDGET_MS, RoundingEffect, Survey, can_survey
from judge.sandbox.model import CompileError
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.case_runner import CaseRunner

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_ROUNDING_BUDGET_MS = 4 * BUDGET_MS  # no server waits for this, and a built-in problem is never checked again
_MOST_DRAWS = 30
_DRAWS_OF_A_FIXED_CASE = 3  # after which an input that has never changed is taken not to depend on the seed


class _Made(NamedTuple):
    """A generated input, with its answer and what rounding does to that."""

    name: str
    input: str
    answer: bytes
    effect: RoundingEffect = RoundingEffect()

    @property
    def case(self) -> Case:
        """The case as it will be read back."""
        text = as_case_text(self.input)
        return Case(name=self.name, input=Blob.of(text.encode()), leeway=self.effect.leeway)

    def read(self) -> tuple[bytes, bytes]:
        return self.input.encode(), self.answer


async def build(
    problem: Problem,
    data: BlobStore,
    seed: int,
    progress: Progress = no_progress,
    *,
    tell: Callable[[Message], object] = lambda _: None,
    rounding_budget_ms: int = _ROUNDING_BUDGET_MS,
    mutants_budget_s: float = BUDGET_S,
) -> dict[str, bytes]:
    """The files to write, by their path in the package. `tell` gets remarks. Raises ProblemError.

    With any time for mutants, the cases that an earlier build added for them are found anew.
    """
    if mutants_budget_s:
        own_cases = tuple(case for case in problem.cases if not is_added(case.name))
        problem = problem.model_copy(update={"cases": own_cases})
    builder = _Builder(problem, data, progress, rounding_budget_ms)
    try:
        made = await builder.make(await builder.generate(seed))
        pool = [each for each in made if each.name == POOL_CASE]
        cases = {each.name: each for each in made if each.name != POOL_CASE}
        redrawn = await builder.redraw(cases, seed)
        written = [case for case in problem.cases if case.name not in cases and case.answer]
        effects = await builder.examine_written(written)
    except CompileError as error:
        raise ProblemError(
            msg(
                "package_program_does_not_compile",
                "A program of the package does not compile: {cause}",
                cause=str(error),
            )
        ) from error
    cases |= redrawn
    effects |= {name: each.effect for name, each in cases.items()}
    refuse_ties(effects)

    if redrawn:
        tell(
            msg(
                "cases_redrawn",
                "Drawn again, since rounding decided their answers: {cases}",
                cases=list(redrawn),
            )
        )
    if dropped := sum(bool(each.effect.tie) for each in pool):
        tell(pool_note(dropped))
    for warning in unchecked_warnings(effects):
        tell(warning)
    if lenient := [name for name, effect in effects.items() if effect.leeway]:
        tell(leeway_note(lenient))
    hidden = {each.input for each in cases.values()}
    pool = [each for each in pool if not each.effect.tie and each.input not in hidden]
    written = [
        case.model_copy(update={"leeway": effects.get(case.name, RoundingEffect()).leeway})
        for case in written
    ]
    subjects = [*builder.stored(written), *(Subject(each.case, each.read) for each in cases.values())]
    strength = await strengthen(problem, data, subjects, seed, progress, mutants_budget_s)
    added = [
        _Made(each.case.name, each.input, each.answer.encode(), RoundingEffect(each.case.leeway))
        for each in strength.added
    ]
    for remark in [
        *strength.notes(),
        *(each.describe() for each in strength.added),
        *strength.warnings,
        *strength.summary(with_added=True),
    ]:
        tell(remark)
    return _files([*added, *cases.values()], pool, written)


class _Builder:
    def __init__(
        self, problem: Problem, data: BlobStore, progress: Progress, rounding_budget_ms: int
    ) -> None:
        if problem.generator is None or problem.reference is None:
            raise ProblemError(
                msg(
                    "build_lacks_programs",
                    "Generating cases needs a generator and a reference solution.",
                )
            )
        self._generator, self._reference = problem.generator, problem.reference
        self._runner = CaseRunner(problem.model_copy(update={"time_limit_ms": MAX_TIME_LIMIT_MS}), data)
        self._progress = progress
        self._first_cases: list[Subject] = []  # they stand for the problem's, which may not exist yet
        self._rounding_budget_ms = rounding_budget_ms

    async def generate(self, seed: int) -> list[Generated]:
        self._progress(msg("step_generating", "Generating inputs"), 1)
        return await on_slot(lambda slot: generate(slot, self._generator, seed))

    async def make(self, inputs: list[Generated]) -> list[_Made]:
        """Validates and answers the inputs, and finds what rounding decides in them."""
        runner, reference = self._runner, self._reference
        advance = self._progress(msg("step_answering", "Making answers"), len(inputs))

        def solve(slot: "Slot", case: Generated) -> _Made:
            _validate(slot, runner, case)
            program = compiled(slot, reference.source)
            outcome = runner.run_and_check(slot, program, None, case.input.encode(), None)
            advance()
            failure = msg(
                "reference_failed_on_generated",
                "{name} failed on {case}",
                name=reference.name,
                case=case.name,
            )
            return _Made(case.name, case.input, output_of(outcome, failure))

        made = await on_slots(solve, inputs)
        subjects = [Subject(each.case, each.read) for each in made]
        self._first_cases = self._first_cases or [each for each in subjects if each.case.name != POOL_CASE]
        effects = await self._examine(subjects)
        return [each._replace(effect=effects.get(index, RoundingEffect())) for index, each in enumerate(made)]

    async def redraw(self, cases: dict[str, _Made], seed: int) -> dict[str, _Made]:
        """Fair versions of the cases that have a tie, by name, which other seeds have given."""
        tried = {name: {each.input} for name, each in cases.items() if each.effect.tie}
        seeds, fair = random.Random(f"again {seed}"), {}
        for draw in range(1, _MOST_DRAWS + 1):
            if draw > _DRAWS_OF_A_FIXED_CASE:
                tried = {name: inputs for name, inputs in tried.items() if len(inputs) > 1}
            if not tried:
                break
            drawn = await self.generate(seeds.getrandbits(31))
            fresh = [each for each in drawn if each.name in tried and each.input not in tried[each.name]]
            for each in await self.make(fresh):
                tried[each.name].add(each.input)
                if not each.effect.tie:
                    fair[each.name] = each
                    del tried[each.name]
        return fair

    def stored(self, cases: list[Case]) -> list[Subject]:
        return stored_subjects(self._runner, cases)

    async def examine_written(self, cases: list[Case]) -> dict[str, RoundingEffect]:
        """Effects by name for the cases that the generator does not make, such as the samples."""
        effects = await self._examine(self.stored(cases))
        return {cases[index].name: effect for index, effect in effects.items()}

    async def _examine(self, subjects: list[Subject]) -> dict[int, RoundingEffect]:
        """Effects by index, for all but the deliberate ties."""
        problem, source = self._runner.problem, self._reference.source
        if not can_survey(problem, source):
            return {}
        chosen = {
            index: each
            for index, each in enumerate(subjects)
            if each.case.name not in problem.deliberate_ties
        }
        survey = Survey(self._runner, source, self._rounding_budget_ms, self._first_cases)
        effects = await survey.examine(list(chosen.values()), rounding_step(self._progress))
        return dict(zip(chosen, effects, strict=True))


def _files(cases: list[_Made], pool: list[_Made], written: list[Case]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for each in cases:
        files |= {f"data/{each.name}.in": each.input.encode(), f"data/{each.name}.ans": each.answer}
    lines = [
        json.dumps({"input": each.input, "answer": each.answer.decode(errors="replace")}) for each in pool
    ]
    if lines:
        files[POOL] = "".join(line + "\n" for line in lines).encode()
    if leeway := leeway_text([*written, *(each.case for each in cases + pool)]):
        files[LEEWAY] = leeway.encode()
    return files


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    """Writes what `build` made into a package's folder."""
    (folder / LEEWAY).unlink(missing_ok=True)  # the new data may need none
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # it may be a link to another case
        path.write_bytes(content)


def _validate(slot: "Slot", runner: CaseRunner, case: Generated) -> None:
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
