"""Names a failing submission's mistake, by comparing how it behaves with how the known mistakes behave.

Known mistakes are run only when a submission has failed, smallest cases first, and each is dropped as soon
as it has disagreed too often. What they did is kept, so later diagnoses run nothing.

If no single mistake fits, two at once are tried, where the submission fails all that each of them does.

The hint is the author's fixed text, so all that hidden cases can reveal here is which mistake was named.
"""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, islice, zip_longest
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from cachetools import LRUCache

from judge.checking.compare import number
from judge.checking.programs import compiled_if_possible
from judge.checking.tools import QUOTED_BYTES, last_line
from judge.model.problem import Case, Mistake, Source
from judge.model.results import Hint, Verdict
from judge.sandbox.model import MIB
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.case_runner import CaseRunner
from judge.tasks.task import Outcome
from judge.tutor.pairs import Pair, pairs_of

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_KEPT_OUTPUT_BYTES = 256 * 1024
_KEPT_IN_ALL_BYTES = MIB  # for each submission that is being graded
_MOST_CASES = 64
_MOST_PAIRS, _PASSED_CASES_TRIED = 150, 6
_CACHE_BYTES = 32 * MIB  # for all problems together
_CACHE_ENTRY_BYTES = 400  # beside its output
# Wrong outputs are not certified fair, so two programs with one mistake may round a few values differently.
_SHARE_OF_TOKENS_THAT_MAY_DIFFER = 0.2
_SHARE_OF_CASES_THAT_MAY_DIFFER = 0.13
# Programs that lose precision fail on different tokens, but about as often and by about as much.
_APPROXIMATE_SHARE_OF_CASES = 0.4
_APPROXIMATE_COUNT_FACTOR = 3
_APPROXIMATE_ERROR_FACTOR = 30


class Behaviour(NamedTuple):
    """What is kept of one run, to compare it with another."""

    verdict: Verdict
    output: bytes = b""  # of a wrong answer
    cause: str | None = None  # an exception's type, or what an interactor objected to
    complaint: str = ""  # the exception's text, on a sample


_PASSED = Behaviour(Verdict.AC)

# What known mistakes did, by the diagnoser's key, a hash of the program and the case's name.
_known: LRUCache[tuple[object, int, str], Behaviour] = LRUCache(
    _CACHE_BYTES, getsizeof=lambda behaviour: len(behaviour.output) + _CACHE_ENTRY_BYTES
)
_lock = threading.Lock()


@dataclass
class _Suspect:
    key: int
    mistakes: tuple[Mistake, ...]
    source: Source
    allowance: int
    disagreements: float = 0
    agreements: int = 0  # on cases that both fail
    identical: int = 0  # those of them on which not a byte differs

    @property
    def fits(self) -> bool:
        return self.agreements > 0 and self.disagreements <= self.allowance

    @property
    def is_approximate(self) -> bool:
        return self.mistakes[0].approximate

    @property
    def rank(self) -> tuple[float, int]:
        """Lower is closer. Programs that lose precision print the same only by chance."""
        return self.disagreements, 0 if self.is_approximate else -self.identical


class Diagnoser:
    """Names mistakes for one version of a problem, and remembers how its known mistakes behave."""

    def __init__(self, runner: CaseRunner, more_mistakes: Callable[[], Sequence[Mistake]] = tuple) -> None:
        """`more_mistakes` gives those that are known besides the problem's own. It may block."""
        self._runner, self._more_mistakes = runner, more_mistakes
        by_size = sorted(runner.problem.cases, key=lambda case: case.input.size)
        spread = by_size[:: -(-len(by_size) // _MOST_CASES) or 1]  # a quiz has no cases
        totals = accumulate(map(_kept_bytes, spread))
        self._cases = [
            case for case, total in zip(spread, totals, strict=True) if total <= _KEPT_IN_ALL_BYTES
        ]
        self._names = {case.name for case in self._cases}
        self._cache_key = object()  # not the diagnoser itself, which would keep its problem in memory

    def observe(self, case: Case, outcome: Outcome) -> Behaviour:
        """The little of an outcome that `name` needs."""
        run = outcome.run
        if outcome.verdict is Verdict.WA and self._runner.problem.interactive:
            # The conversation is not kept, so the interactor's words are all that tells two failures apart.
            return Behaviour(Verdict.WA, cause=f"{outcome.for_staff} {outcome.for_learner[:QUOTED_BYTES]}")
        if outcome.verdict is Verdict.WA and case.name in self._names:
            return Behaviour(Verdict.WA, self._runner.task_type.excerpt(outcome.output, _kept_bytes(case)))
        if outcome.verdict is Verdict.RE and run.raised:
            return Behaviour(Verdict.RE, b"", run.raised.type, last_line(run.stderr) if case.sample else "")
        return Behaviour(outcome.verdict)

    def compares(self, case: Case) -> bool:
        return case.name in self._names

    def is_telling(self, failures: Mapping[str, Behaviour]) -> bool:
        """Whether these failures say enough of a program to tell its mistake."""
        if not self._count(failures) or any(each.verdict is Verdict.JE for each in failures.values()):
            return False
        return not self._always_crashes(failures) or any(failures[name].complaint for name in self._names)

    def agree(self, failures: Mapping[str, Behaviour], known: Mapping[str, Behaviour]) -> bool:
        """Whether a known mistake that fails as `known` says would be named for `failures`."""
        allowance: float = int(self._count(failures) * _SHARE_OF_CASES_THAT_MAY_DIFFER)
        always_crashes, agrees = self._always_crashes(failures), False
        if len(self._names & (failures.keys() ^ known.keys())) > allowance:  # most pairs end here, cheaply
            return False
        for case in self._cases:
            theirs = failures.get(case.name, _PASSED)
            distance = self._distance(theirs, known.get(case.name, _PASSED), case, False, always_crashes)
            if (allowance := allowance - distance) < 0:
                return False
            agrees |= not distance and theirs is not _PASSED
        return agrees

    async def name(self, failures: Mapping[str, Behaviour]) -> Hint | None:
        """The hint of the known mistake, or the two, that fail as the submission did on these cases."""
        if not self.is_telling(failures):
            return None
        failed, always_crashes = self._count(failures), self._always_crashes(failures)

        def compare(slot: "Slot", pair: tuple[_Suspect, Case]) -> None:
            suspect, case = pair
            if suspect.disagreements > suspect.allowance:
                return
            if not (known := self._behaviour(slot, suspect.key, suspect.source, case)):
                suspect.disagreements = inf
                return
            theirs = failures.get(case.name, _PASSED)
            distance = self._distance(theirs, known, case, suspect.is_approximate, always_crashes)
            with _lock:
                suspect.disagreements += distance
                if not distance and theirs is not _PASSED:
                    suspect.agreements += 1
                    suspect.identical += theirs == known

        mistakes = (*self._runner.problem.mistakes, *await on_slot(lambda _: self._more_mistakes()))
        suspects = [
            _Suspect(_key_of(source), (mistake,), source, int(failed * _share_of_cases(mistake)))
            for mistake in mistakes
            for source in mistake.sources
            if self._runner.task_type.supports(source.language)
        ]
        await on_slots(compare, [(suspect, case) for case in self._cases for suspect in suspects])
        if fitting := [each for each in suspects if each.fits]:
            return _clear_winner(fitting)
        if always_crashes or any(each.verdict is Verdict.TLE for each in failures.values()):
            return None

        # Failed cases come first, as they soonest tell two programs apart.
        cases = sorted(self._cases, key=lambda case: case.name not in failures)
        allowance = int(failed * _SHARE_OF_CASES_THAT_MAY_DIFFER)

        def compare_all(slot: "Slot", suspect: _Suspect) -> None:
            for case in cases:
                compare(slot, (suspect, case))

        pairs = await on_slot(lambda slot: self._likely_pairs(slot, failures))
        suspects = [_Suspect(key, pair.mistakes, pair.source, allowance) for key, pair in pairs]
        await on_slots(compare_all, suspects)
        return _clear_winner([each for each in suspects if each.fits])

    def _likely_pairs(self, slot: "Slot", failures: Mapping[str, Behaviour]) -> list[tuple[int, Pair]]:
        """Those of which neither part fails a small case that the submission passes."""
        passed = [case for case in self._cases if case.name not in failures][:_PASSED_CASES_TRIED]

        @cache
        def may_be_made(part: Source) -> bool:
            key = _key_of(part)
            return all(self._behaviour(slot, key, part, case) == _PASSED for case in passed)

        likely = (each for each in self._pairs if all(map(may_be_made, each[1].parts)))
        return list(islice(likely, _MOST_PAIRS))

    @cached_property
    def _pairs(self) -> list[tuple[int, Pair]]:
        supports = self._runner.task_type.supports
        pairs = pairs_of(self._runner.problem)
        return [(_key_of(each.source), each) for each in pairs if supports(each.source.language)]

    def _count(self, failures: Mapping[str, Behaviour]) -> int:
        return len(self._names & failures.keys())

    def _always_crashes(self, failures: Mapping[str, Behaviour]) -> bool:
        """Failing everywhere with no output could be any slip, so then an exception's text must agree too."""
        return self._names <= failures.keys() and not any(each.output.strip() for each in failures.values())

    def _behaviour(self, slot: "Slot", source_key: int, source: Source, case: Case) -> Behaviour | None:
        """None if this host cannot run the program."""
        key = self._cache_key, source_key, case.name
        with _lock:
            behaviour = _known.get(key)
        if behaviour is None and (program := compiled_if_possible(slot, source)):
            outcome = self._runner.run_and_check(slot, program, case, *self._runner.read(case))
            behaviour = self.observe(case, outcome)
            with _lock:
                _known[key] = behaviour
        return behaviour

    def _distance(
        self, theirs: Behaviour, known: Behaviour, case: Case, approximate: bool, always_crashes: bool
    ) -> float:
        """0 when they agree on this case and 1 when they do not; infinite when that settles the matter."""
        if always_crashes and theirs.complaint != known.complaint:
            return inf
        if theirs[:3] == known[:3]:
            return 0
        if not {theirs.verdict, known.verdict} <= {Verdict.AC, Verdict.WA}:
            return 1
        if theirs.verdict is not known.verdict and not approximate:
            return 1
        runner = self._runner
        right = runner.task_type.excerpt(runner.read(case)[1], _kept_bytes(case))
        excerpts = [right if each.verdict is Verdict.AC else each.output for each in (known, theirs)]
        answer, others, ours = runner.task_type.tokens([right, *excerpts], runner.problem.rules_for(case))
        if approximate:
            return _distance_in_precision(ours, others, answer)
        return not _wrong_in_the_same_way(ours, others, answer)


def _key_of(source: Source) -> int:
    return hash(source.model_dump_json())


def _kept_bytes(case: Case) -> int:
    """Enough of a wrong output to compare, however much the program prints."""
    return min(2 * (case.answer.size if case.answer else 0) + 1024, _KEPT_OUTPUT_BYTES)


def _share_of_cases(mistake: Mistake) -> float:
    return _APPROXIMATE_SHARE_OF_CASES if mistake.approximate else _SHARE_OF_CASES_THAT_MAY_DIFFER


def _clear_winner(suspects: list[_Suspect]) -> Hint | None:
    """The hint of the closest mistake. A wrong hint is worse than none, so a tie gives none."""
    suspects = [each for each in suspects if not each.is_approximate] or suspects
    closest = min((each.rank for each in suspects), default=None)
    best = [each.mistakes for each in suspects if each.rank == closest]
    names = {tuple(mistake.name for mistake in mistakes) for mistakes in best}
    return Hint.naming(best[0]) if len(names) == 1 else None


def _wrong_in_the_same_way(ours: list[bytes], others: list[bytes], answer: list[bytes]) -> bool:
    if len(ours) != len(others):
        return False
    wrong = [(a, b) for a, b, right in zip_longest(ours, others, answer) if a != right or b != right]
    return bool(wrong) and sum(a != b for a, b in wrong) <= _SHARE_OF_TOKENS_THAT_MAY_DIFFER * len(wrong)


def _distance_in_precision(ours: list[bytes], others: list[bytes], answer: list[bytes]) -> float:
    our_errors, other_errors = _errors(ours, answer), _errors(others, answer)
    if our_errors is None or other_errors is None:
        return 1
    few, many = sorted((our_errors, other_errors), key=len)
    small, large = sorted(max(each, default=1.0) for each in (few, many))
    if large > _APPROXIMATE_ERROR_FACTOR * small:
        # Slips in the last digit come and go, but a case that ruins one such program troubles them all.
        return 1 if few else inf
    return len(many) > _APPROXIMATE_COUNT_FACTOR * (len(few) + 1)


def _errors(tokens: list[bytes], answer: list[bytes]) -> list[float] | None:
    """How far off each wrong token is, in units of the answer's last digit. None if that has no meaning."""
    if len(tokens) != len(answer):
        return None
    errors = []
    for token, right in zip(tokens, answer, strict=True):
        if token != right:
            value, right_value = number(token), number(right)
            decimals = len(right.partition(b".")[2])
            if value is None or right_value is None or len(token.partition(b".")[2]) != decimals:
                return None
            errors.append(max(abs(value - right_value) * 10.0 ** min(decimals, 20), 1.0))
    return errors
