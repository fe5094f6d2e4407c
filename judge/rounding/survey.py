"""Runs the perturbed reference on inputs, within a budget, and says what rounding decides in each answer."""

import json
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from judge.checking.leeway import TOKEN, are_interchangeable, differing_tokens, is_zero, settle
from judge.checking.programs import compiled
from judge.checking.tools import TOOL_LIMITS, last_line, with_cause
from judge.languages import language_named
from judge.model.messages import Message, msg
from judge.model.problem import MAX_MEMORY_LIMIT_MB, Case, Leeway, Problem, Source
from judge.model.results import AnyDifference, ValueDifference, Verdict
from judge.rounding.inside import instrument, perturbation
from judge.rounding.inside.perturbation import EDGE_RUNS, MOVED, PLAIN_RUN, RUN_FILE
from judge.rounding.signs import signs_matter
from judge.rounding.subjects import Subject, stored_subjects
from judge.sandbox.model import KEPT_STDERR_BYTES, MIB, CompileError, Folder, Program
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.case_runner import CaseRunner
from judge.tasks.stdio import StdioTaskType
from judge.tasks.task import Outcome

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

RUNS = range(1, 19)  # sixteen noisy ones, and the two edge runs
BUDGET_MS = 30_000  # of processor time
_FEWEST_RUNS = 4  # a pair of each kind, which finds most places
_LONGEST_RUN_MS = 6000
_MEMORY_FACTOR = 4  # moving an array makes several temporary ones
_MOST_LISTED_ZEROS = 1000
_INSTRUMENT_LIMITS = replace(TOOL_LIMITS, output_bytes=16 * MIB)

_OUT_OF_TIME = msg("rounding_out_of_time", "the check ran out of time")
_TOO_SLOW = msg("rounding_too_slow", "the reference takes too long when its arithmetic is varied")
_NOT_REPEATABLE = msg(
    "rounding_not_repeatable", "the reference does not give the answer when rewritten for the check"
)
_NOT_REWRITTEN = msg("rounding_not_rewritten", "the judge failed to rewrite the reference for the check")

_signs_matter: WeakKeyDictionary[CaseRunner, bool] = WeakKeyDictionary()


class RoundingEffect(NamedTuple):
    """What rounding does to one answer."""

    leeway: Leeway | None = None
    tie: Message | None = None  # where it decides more than leeway can allow
    unchecked: Message | None = None  # why nothing is known
    is_partial: bool = False  # the budget allowed only some of the runs


@dataclass
class _Examination:
    subject: Subject
    runs: int = 0
    forms: Counter[tuple[int, bytes]] = field(
        default_factory=Counter
    )  # how many runs printed each, by position
    negative_zeros: set[tuple[int, bytes]] = field(default_factory=set)  # those that edge runs printed
    noisy_forms: set[tuple[int, bytes]] = field(default_factory=set)
    is_exact: bool = False  # the reference met no inexact value
    has_decimals: bool = True
    is_cut_short: bool = False
    endings: dict[int, RoundingEffect] = field(default_factory=dict)  # by the run that settled the matter


def can_survey(problem: Problem, reference: Source) -> bool:
    """Whether the judge compares this problem's outputs itself, and can rewrite its reference."""
    return problem.comparison is not None and language_named(reference.language).is_python


class Survey:
    """Examines inputs with one reference, until its budget of processor time is spent."""

    def __init__(
        self, runner: CaseRunner, reference: Source, budget_ms: int = BUDGET_MS, cases: Sequence[Subject] = ()
    ) -> None:
        """`cases` take the place of the problem's own while those are being built."""
        roomy = {
            "time_limit_ms": max(min(budget_ms, _LONGEST_RUN_MS), 1),
            "memory_limit_mb": min(runner.problem.memory_limit_mb * _MEMORY_FACTOR, MAX_MEMORY_LIMIT_MB),
        }
        self._roomy_runner = CaseRunner(runner.problem.model_copy(update=roomy), runner.data)
        self._runner, self._cases = runner, cases
        self._prints = isinstance(runner.task_type, StdioTaskType)
        self._reference = reference
        self._left_ms = budget_ms
        self._program: Program | RoundingEffect | None = None
        self._lock = threading.Lock()

    async def examine(
        self, subjects: Sequence[Subject], progress: Callable[[int], Callable[[], object]]
    ) -> list[RoundingEffect]:
        """An effect for each subject. `progress` takes the number of runs, and gives what each calls."""
        if not subjects:
            return []
        program = await on_slot(self._prepare)
        if isinstance(program, RoundingEffect):
            return [program] * len(subjects)
        examinations = list(map(_Examination, subjects))
        advance = progress(len(subjects) * len(RUNS))

        def step(slot: "Slot", item: tuple[_Examination, int]) -> None:
            self._run(slot, program, *item)
            advance()

        # Small inputs come first, but a large one gets its first runs before a middling one gets its last.
        items = [(each, run) for run in RUNS for each in examinations]
        items.sort(key=lambda item: item[0].subject.case.input.size * ((item[1] - 1) // _FEWEST_RUNS + 1))
        await on_slots(step, items)
        return await on_slots(self._conclude, examinations)

    def examine_now(self, slot: "Slot", subject: Subject) -> RoundingEffect:
        """The same for one subject, within a step that already has a slot."""
        program, examination = self._prepare(slot), _Examination(subject)
        if isinstance(program, RoundingEffect):
            return program
        for run in RUNS:
            self._run(slot, program, examination, run)
        return self._conclude(slot, examination)

    def _prepare(self, slot: "Slot") -> Program | RoundingEffect:
        """The perturbed reference or, where there is none, the effect for every input."""
        if self._program is None:
            self._program = self._instrument(slot)
        return self._program

    def _instrument(self, slot: "Slot") -> Program | RoundingEffect:
        reference = self._reference
        tool = reference.model_copy(
            update={"files": {reference.entry: Path(instrument.__file__).read_text()}}
        )
        request = {
            "program": reference.text.removeprefix("\ufeff"),
            "perturbation": Path(perturbation.__file__).read_text(),
            "takes_floats": not self._prints,
        }
        run = slot.run(compiled(slot, tool), json.dumps(request).encode(), _INSTRUMENT_LIMITS)
        if run.exit_code or run.stopped:
            return RoundingEffect(unchecked=with_cause(_NOT_REWRITTEN, last_line(run.stderr)))
        if not run.stdout:
            return RoundingEffect()
        files = reference.files | {reference.entry: run.stdout.decode()}
        try:
            return compiled(slot, reference.model_copy(update={"files": files}))
        except CompileError as error:
            return RoundingEffect(unchecked=with_cause(_NOT_REWRITTEN, last_line(str(error).encode())))

    def _run(self, slot: "Slot", program: Program, examination: _Examination, run: int) -> None:
        is_edge = run in EDGE_RUNS
        if examination.endings or (not examination.has_decimals if is_edge else examination.is_exact):
            return
        if self._left_ms <= 0:
            examination.is_cut_short = True
            return
        case, (stdin, answer) = examination.subject.case, examination.subject.read()
        examination.has_decimals = self._prints and b"." in answer
        if is_edge and not examination.has_decimals:
            return
        outcome = self._execute(slot, program, case, stdin, run)
        forms, tie = self._compare(outcome, case, answer)
        if is_edge:
            zeros = {(position, form) for position, form in forms if b"-0" in form and is_zero(form)}
            examination.negative_zeros.update(zeros)
            # Exact values that decide more than a digit decide it alike in every program.
            forms = [] if tie else [each for each in forms if each not in zeros]
        elif outcome.verdict in (Verdict.TLE, Verdict.MLE):
            examination.endings[run] = RoundingEffect(unchecked=_TOO_SLOW)
        elif tie:
            _, fault = self._compare(self._execute(slot, program, case, stdin, PLAIN_RUN), case, answer)
            examination.endings[run] = (
                RoundingEffect(unchecked=_NOT_REPEATABLE) if fault else RoundingEffect(tie=tie)
            )
        elif MOVED not in outcome.run.stderr and len(outcome.run.stderr) < KEPT_STDERR_BYTES // 2:
            examination.is_exact = True
        with self._lock:
            examination.runs += 1
            examination.forms.update(forms)
            examination.noisy_forms.update(() if is_edge else forms)

    def _execute(self, slot: "Slot", program: Program, case: Case, stdin: bytes, run: int) -> Outcome:
        numbered = replace(program, folder=Folder(readable={RUN_FILE: b"%d" % run}))
        outcome = self._roomy_runner.run_and_check(slot, numbered, case, stdin, None)
        with self._lock:
            self._left_ms -= (
                self._roomy_runner.limits.cpu_ms if outcome.verdict is Verdict.TLE else outcome.run.cpu_ms
            )
        return outcome

    def _compare(
        self, outcome: Outcome, case: Case, answer: bytes
    ) -> tuple[list[tuple[int, bytes]], Message | None]:
        """The run's other forms of numbers, by position, and how else it departs from the answer."""
        if outcome.verdict is not Verdict.AC:
            cause = last_line(outcome.run.stderr.replace(MOVED, b""))
            return [], with_cause(msg("tie_in_failure", "whether the reference fails"), cause)
        task_type, output = self._runner.task_type, outcome.output
        rules = self._runner.problem.rules_for(case)
        if task_type.matches(output, answer, rules):
            return [], None
        pairs = {
            position: (got[0], right[0])
            for position, got, right in (differing_tokens(output, answer) if self._prints else ())
            if are_interchangeable((got[0], right[0])) and not task_type.matches(got[0], right[0], rules)
        }
        if pairs:
            output = settle(output, answer, Leeway(places={at: _spelled(pair) for at, pair in pairs.items()}))
        difference = task_type.difference(output, answer, rules)
        return [(at, got) for at, (got, _) in pairs.items()], _describe(difference) if difference else None

    def _conclude(self, slot: "Slot", examination: _Examination) -> RoundingEffect:
        if examination.endings:
            return examination.endings[min(examination.endings)]
        if examination.is_cut_short and examination.runs < _FEWEST_RUNS:
            return RoundingEffect(unchecked=_OUT_OF_TIME)
        others: dict[int, set[bytes]] = {}
        for (position, form), runs in examination.forms.items():
            if runs < examination.runs:  # what every run prints is no tie, but a wrong answer
                others.setdefault(position, set()).add(form)
        if examination.negative_zeros and not self._do_signs_matter(slot):
            for position, form in examination.negative_zeros:
                others.setdefault(position, set()).add(form)
        effect = RoundingEffect()
        if examination.has_decimals:
            case, (_, answer) = examination.subject.case, examination.subject.read()
            rules = self._runner.problem.rules_for(case)
            is_sign_checked = not self._runner.task_type.matches(b"-0.0", b"0.0", rules)
            if others or (is_sign_checked and b"-0" in answer):
                effect = _leeway_in(answer, others, examination.noisy_forms, is_sign_checked)
        return effect._replace(is_partial=examination.is_cut_short)

    def _do_signs_matter(self, slot: "Slot") -> bool:
        """An exact zero's sign depends on how a program is written, which an author may hold against it."""
        runner = self._runner
        with self._lock:
            if runner not in _signs_matter:
                cases = self._cases or stored_subjects(runner, runner.problem.cases)
                _signs_matter[runner] = signs_matter(slot, runner, cases)
        return _signs_matter[runner]


def _leeway_in(
    answer: bytes, others: dict[int, set[bytes]], noisy: set[tuple[int, bytes]], is_sign_checked: bool
) -> RoundingEffect:
    """The leeway that admits these other forms. A negative zero may always be printed without its sign."""
    places, zeros, loose_zeros = {}, 0, []
    for position, token in enumerate(TOKEN.finditer(answer), 1):
        forms = others.get(position, set()) | {token[0]}
        if len(forms) > 1 and not are_interchangeable(forms):  # an edge run's forms refuse nothing
            forms = {form for form in forms if (position, form) in noisy} | {token[0]}
        zeros += is_zero(token[0])
        if is_sign_checked:
            forms |= {form.replace(b"-0", b"0", 1) for form in forms if is_zero(form)}
        if len(forms) == 1:
            continue
        if not are_interchangeable(forms):
            low, *_, high = _spelled(forms).split()
            return RoundingEffect(tie=_at_line(answer.count(b"\n", 0, token.start()) + 1, low, high))
        places[position] = _spelled(forms)
        if all(map(is_zero, forms)):
            loose_zeros.append(position)
    every_zero = 0 < zeros == len(loose_zeros) or len(loose_zeros) > _MOST_LISTED_ZEROS
    for position in loose_zeros if every_zero else ():
        del places[position]
    return RoundingEffect(Leeway(places=places, every_zero=every_zero) if places or every_zero else None)


def _spelled(forms: set[bytes] | tuple[bytes, bytes]) -> str:
    return b" ".join(sorted(forms)).decode(errors="replace")


def _describe(difference: AnyDifference) -> Message:
    if isinstance(difference, ValueDifference):
        return msg("tie_in_value", "the result ({difference})", difference=difference.message)
    return _at_line(difference.line, difference.expected, difference.got)


def _at_line(line: int, one: str | None, other: str | None) -> Message:
    nothing = msg("tie_nothing", "nothing")
    return msg(
        "tie_in_line",
        "line {line} of the answer ({one} or {other})",
        line=line,
        one=one or nothing,
        other=other or nothing,
    )
