"""Measures a problem's hidden cases by the mutants of its reference, and finds cases for those that pass.

A mutant that passes every hidden case is tried on more of the generator's inputs, smallest first. An input
on which it is wrong becomes a case only if it is valid and fair, and every accepted solution passes it. The
amount of work is fixed, so a seed gives the same cases each time, unless the time runs out first.
"""

import random
import re
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, zip_longest
from typing import TYPE_CHECKING, Literal, NamedTuple

from judge.authoring.generating import Generated, generate
from judge.authoring.mutants import Mutant, mutants_of
from judge.authoring.progress import Progress, no_progress
from judge.checking.programs import compiled_if_possible
from judge.languages import language_named
from judge.model.blobs import Blob, BlobStore
from judge.model.messages import Message, msg
from judge.model.problem import MAX_TIME_LIMIT_MS, POOL_CASE, Case, Problem, ProblemError, as_case_text
from judge.model.results import Verdict
from judge.rounding.subjects import Subject
from judge.rounding.survey import Survey, can_survey
from judge.sandbox.model import CompileError, Program
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.case_runner import CaseRunner
from judge.tutor.fresh_inputs import pool_inputs

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

BUDGET_S = 45.0  # after which no run starts, so that all ends within a minute
# The shares of the budget by which the mutants must have met the cases, and the inputs have been drawn.
_MEASURED_BY, _DRAWN_BY = 0.5, 0.7
_SEEDS, _MOST_INPUTS, _INPUTS_AT_ONCE = 24, 320, 16
_LARGEST_BYTES = 32 * 1024  # of an added input, and of its answer
_MOST_ADDED, _MOST_FINDS = 12, 6
_LONGEST_RUN_MS, _ROUNDING_MS = 5000, 3000
# Many mutants never end. One that is this much slower than the reference is taken for such.
_SLOWER_FACTOR, _SLOWER_BY_MS = 5, 60
_LISTED = 10
_NAME = "mutant"


class AddedCase(NamedTuple):
    case: Case  # with its name and leeway; no store holds its data
    input: str
    answer: str
    catches: list[Message]

    def read(self) -> tuple[bytes, bytes]:
        return self.input.encode(), self.answer.encode()

    def describe(self) -> Message:
        return msg(
            "mutant_case_added",
            "Added {case}, which catches: {changes}",
            case=self.case.name,
            changes=self.catches[:_LISTED],
        )


@dataclass
class Strength:
    """What the hidden cases make of the mutants."""

    caught: int = 0  # without the added cases
    untried: int = 0
    survivors: list[Message] = field(default_factory=list)  # of the added cases too
    added: list[AddedCase] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)

    def summary(self, *, with_added: bool) -> list[Message]:
        """Says how many mutants the cases catch, or nothing where there were none."""
        more = sum(len(each.catches) for each in self.added)
        total = self.caught + more + len(self.survivors)
        summary = msg(
            "mutants_caught",
            "The hidden cases catch {caught} of {total} small changes to the reference.",
            caught=self.caught + more * with_added,
            total=total,
        )
        untried = msg(
            "mutants_untried", "{count} changes were not tried, for lack of time.", count=self.untried
        )
        return [summary] * bool(total) + [untried] * bool(self.untried)

    def notes(self) -> list[Message]:
        """Lists the first of the mutants that no input is known to catch."""
        return [
            msg("mutant_survives", "Passes, and may be harmless: {change}", change=change)
            for change in self.survivors[:_LISTED]
        ]


def is_added(name: str) -> bool:
    """Whether a case has a name that `strengthen` gives."""
    return bool(re.fullmatch(rf"secret/(.+/)?{_NAME}-[0-9]+", name))


def unused_name(folder: str, taken: Iterable[str]) -> str:
    names = set(taken)
    return next(name for number in count(1) if (name := f"{folder}/{_NAME}-{number:02}") not in names)


async def strengthen(
    problem: Problem,
    data: BlobStore,
    cases: Sequence[Subject],
    seed: int,
    progress: Progress = no_progress,
    budget_s: float = BUDGET_S,
) -> Strength:
    """`cases` take the place of the problem's own, which may not exist yet. Each has its answer."""
    search = _Search(problem, data, cases, progress, budget_s)
    await search.measure()
    if search.survivors and problem.generator:
        await search.add_cases(await search.draw(seed))
    changes = (each.change for each in search.survivors)
    search.strength.survivors = sorted(changes, key=lambda change: str(change.parameters["line"]).zfill(9))
    return search.strength


class _Survivor(NamedTuple):
    program: Program
    change: Message


class _Find(NamedTuple):
    """An input that might become a case, and the survivors that fail on it."""

    found: AddedCase
    caught: list[_Survivor]


class _Search:
    def __init__(
        self, problem: Problem, data: BlobStore, cases: Sequence[Subject], progress: Progress, budget_s: float
    ) -> None:
        self._began, self._budget_s, self._progress = time.monotonic(), budget_s, progress
        self._problem, self._data, self._cases = problem, data, cases
        self._hidden = sorted((each for each in cases if not each.case.sample), key=_size)
        self._runner = self._runner_within(_LONGEST_RUN_MS)
        self._mutant_runners = dict[str, CaseRunner]()  # by the case
        # A mutant in Python needs no compiler, and only there can rounding be checked.
        self._accepted = [each for each in problem.solutions if each.expected == "accepted"]
        self._accepted.sort(key=lambda each: not language_named(each.source.language).is_python)
        self._reference: Program | None = None
        self._finds = Counter[Message]()  # how many inputs each survivor has failed on
        self._dissenters: set[str] = set()  # accepted solutions that have differed from the reference
        self.survivors: list[_Survivor] = []
        self.strength = Strength()

    async def measure(self) -> None:
        """Runs each mutant on the hidden cases until one catches it."""
        if not (self._hidden and (mutants := await on_slot(self._prepare))):
            return
        advance = self._progress(msg("step_mutants", "Trying small changes to the reference"), len(mutants))

        def fate(slot: "Slot", mutant: Mutant) -> _Survivor | Literal["caught", "untried", "not compiled"]:
            if not self._has_time(_MEASURED_BY):
                return "untried"
            program = compiled_if_possible(slot, mutant.source)
            advance()
            if not program:
                return "not compiled"
            for each in self._hidden:
                if not self._has_time(_MEASURED_BY):
                    return "untried"
                if self._catches(slot, each, program):
                    return "caught"
            return _Survivor(program, mutant.change)

        results = await on_slots(fate, mutants)
        self.survivors = [each for each in results if isinstance(each, _Survivor)]
        self.strength.caught, self.strength.untried = results.count("caught"), results.count("untried")

    async def draw(self, seed: int) -> list[Generated]:
        """Returns inputs from seeds that follow from this one, smallest first. None is a case or public."""
        generator, seeds = self._problem.generator, random.Random(f"mutants {seed}")
        assert generator
        advance = self._progress(msg("step_more_inputs", "Generating more inputs"), _SEEDS)
        folders = {_folder(each.case.name) for each in self._hidden}
        known = {each.case.input for each in self._cases} | {
            each.as_case().input for each in self._problem.pool
        }

        def run(slot: "Slot", seed: int) -> list[Generated]:
            left_ms = int(self._left_s(_DRAWN_BY) * 1000)
            try:
                drawn = generate(slot, generator, seed, min(left_ms, _LONGEST_RUN_MS)) if left_ms > 0 else []
            except (ProblemError, CompileError):
                drawn = []
            advance()
            return [each for each in drawn if len(each.input) <= _LARGEST_BYTES]

        def from_pool(slot: "Slot", seed: int) -> list[Generated]:
            """The pool's recipes reach ties most easily, but they do not say which group an input fits."""
            has_groups = self._problem.groups or folders != {"secret"}
            texts = pool_inputs(slot, generator, seed) if self._has_time(_DRAWN_BY) and not has_groups else []
            known.update(map(Blob.of, pool_inputs(slot, generator) if texts else ()))
            return [Generated(name="secret/small", input=text.decode()) for text in texts]

        drawn = [*chain(*await on_slots(run, [seeds.getrandbits(31) for _ in range(_SEEDS)]))]
        known |= {_blob(each.input) for each in drawn if each.name == POOL_CASE}
        drawn = [each for each in drawn if each.name != POOL_CASE]
        (small,) = await on_slots(from_pool, [seeds.getrandbits(31)])
        seeds.shuffle(small)
        inputs: dict[str, Generated] = {}
        for each in filter(None, chain(*zip_longest(drawn, small))):
            if (
                _folder(each.name) in folders
                and _blob(each.input) not in known
                and len(inputs) < _MOST_INPUTS
            ):
                inputs.setdefault(each.input, each)
        return sorted(inputs.values(), key=lambda each: len(each.input))

    async def add_cases(self, inputs: list[Generated]) -> None:
        advance = self._progress(msg("step_stronger", "Looking for stronger cases"), len(inputs))

        def attempt(slot: "Slot", drawn: Generated) -> _Find | None:
            found = self._answered(slot, drawn) if self._has_time() else None
            advance()
            return found and _Find(found, self._caught_by(slot, found, self._hopeful(self.survivors)))

        for start in range(0, len(inputs), _INPUTS_AT_ONCE):
            finds = filter(None, await on_slots(attempt, inputs[start : start + _INPUTS_AT_ONCE]))
            for find in sorted(finds, key=lambda each: -len(each.caught)):
                if caught := self._hopeful(find.caught):
                    await on_slots(self._add_if_sound, [find._replace(caught=caught)])
                    self._finds.update(each.change for each in caught)
                if not self._hopeful(self.survivors) or len(self.strength.added) == _MOST_ADDED:
                    return

    def _hopeful(self, mutants: list[_Survivor]) -> list[_Survivor]:
        """Returns those that still pass. One that fails only on unsound inputs is soon given up."""
        return [each for each in mutants if each in self.survivors and self._finds[each.change] < _MOST_FINDS]

    def _prepare(self, slot: "Slot") -> list[Mutant]:
        """Returns the mutants of the first solution that passes every hidden case here."""
        for solution in self._accepted if self._has_time() else ():
            self._source, self._reference = solution.source, compiled_if_possible(slot, solution.source)
            answers = (self._answer(slot, each.case, *each.read()) for each in self._hidden)
            if all(answer is not None and self._has_time(_MEASURED_BY) for answer in answers):
                return mutants_of(solution.source)
        return []

    def _answer(self, slot: "Slot", case: Case, stdin: bytes, answer: bytes | None) -> bytes | None:
        """Returns the reference's output if it is right, and notes how long a mutant may take over it."""
        if not self._reference:
            return None
        outcome = self._runner.run_and_check(slot, self._reference, case, stdin, answer)
        limit_ms = outcome.run.cpu_ms * _SLOWER_FACTOR + _SLOWER_BY_MS
        self._mutant_runners[case.input.digest] = self._runner_within(min(limit_ms, _LONGEST_RUN_MS))
        return outcome.output if outcome.verdict is Verdict.AC else None

    def _answered(self, slot: "Slot", drawn: Generated) -> AddedCase | None:
        """The case keeps to the rules of the others in its folder."""
        text, folder = as_case_text(drawn.input), _folder(drawn.name)
        rules = next((each.rules for each in self._problem.cases if _folder(each.name) == folder), None)
        case = Case(name=drawn.name, input=_blob(text), rules=rules)
        if self._runner.task_type.input_error(text.encode()):
            return None
        answer = self._answer(slot, case, text.encode(), None)
        if (
            answer is None
            or len(answer) > _LARGEST_BYTES
            or answer.decode(errors="ignore").encode() != answer
        ):
            return None
        return AddedCase(case, text, answer.decode(), [])

    def _add_if_sound(self, slot: "Slot", find: _Find) -> None:
        found, runner = find.found, self._runner
        case, (stdin, answer) = found.case, found.read()
        if not self._has_time() or runner.validate_input(
            slot, stdin, self._problem.rules_for(case).validator_args
        ):
            return
        if can_survey(self._problem, self._source):
            survey = Survey(runner, self._source, _ROUNDING_MS, self._cases)
            effect = survey.examine_now(slot, Subject(case, found.read))
            if effect.tie or effect.unchecked or effect.is_partial:
                return
            case = case.model_copy(update={"leeway": effect.leeway})
        for solution in self._accepted:
            if not self._has_time():
                return
            program = compiled_if_possible(slot, solution.source)
            verdict = program and runner.run_and_check(slot, program, case, stdin, answer).verdict
            if verdict is Verdict.WA and solution.name not in self._dissenters:
                self._dissenters.add(solution.name)
                self.strength.warnings.append(_disagreement(solution.name, found))
            if verdict not in (Verdict.AC, None):
                return
        taken = [each.case.name for each in self._cases] + [each.case.name for each in self.strength.added]
        found = found._replace(case=case.model_copy(update={"name": unused_name(_folder(case.name), taken)}))
        # With leeway and all its time, a mutant may pass after all.
        self._mutant_runners[case.input.digest] = runner
        if caught := self._caught_by(slot, found, find.caught):
            self.survivors = [each for each in self.survivors if each not in caught]
            self.strength.added.append(found._replace(catches=[each.change for each in caught]))

    def _caught_by(self, slot: "Slot", found: AddedCase, survivors: list[_Survivor]) -> list[_Survivor]:
        subject = Subject(found.case, found.read)
        return [each for each in survivors if self._has_time() and self._catches(slot, subject, each.program)]

    def _catches(self, slot: "Slot", subject: Subject, mutant: Program) -> bool:
        runner = self._mutant_runners[subject.case.input.digest]
        return runner.run_and_check(slot, mutant, subject.case, *subject.read()).verdict is not Verdict.AC

    def _runner_within(self, limit_ms: int) -> CaseRunner:
        limit_ms = min(limit_ms, self._problem.time_limit_ms or MAX_TIME_LIMIT_MS)
        return CaseRunner(self._problem.model_copy(update={"time_limit_ms": limit_ms}), self._data)

    def _left_s(self, share: float) -> float:
        return self._began + share * self._budget_s - time.monotonic()

    def _has_time(self, share: float = 1) -> bool:
        return self._left_s(share) > 0


def _disagreement(name: str, found: AddedCase) -> Message:
    return msg(
        "solution_disagrees",
        "{name} and the reference differ on this valid input, so one of them is wrong: {input}",
        name=name,
        input=repr(found.input[:500]),
    )


def _size(subject: Subject) -> int:
    return subject.case.input.size


def _folder(name: str) -> str:
    return name.rpartition("/")[0]


def _blob(text: str) -> Blob:
    return Blob.of(as_case_text(text).encode())
