"""Marks the answers to a quiz, and carries them over to another version of it."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from fractions import Fraction
from functools import lru_cache

from judge.checking.scoring import score
from judge.model.messages import Message, msg
from judge.model.problem import Answer, Question
from judge.model.results import CaseResult, Result, Verdict

# NFKC would do more than narrow them: it turns 2³ into 23.
_NARROW = {0x3000: " "} | {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | {0x2212: "-"}
_NUMBER = re.compile(r"[-+]?(?:\d+/\d*[1-9]\d*|(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,3})?)")
_LONGEST_NUMBER = 100
_LEAST_LIKENESS = 0.6


def folded(text: str) -> str:
    """A blank's text without case, surrounding space or full-width forms."""
    return unicodedata.normalize("NFC", text.translate(_NARROW)).strip().casefold()


def number_in(text: str) -> Fraction | None:
    """The exact value of a decimal number or a fraction. A Chinese keyboard types 。 for the point."""
    text = folded(text).replace("。", ".")
    return Fraction(text) if len(text) <= _LONGEST_NUMBER and _NUMBER.fullmatch(text) else None


def is_right(question: Question, answer: Answer) -> bool:
    if not answer:
        return False
    if not isinstance(answer, str):
        return set(answer) == set(question.right)
    if folded(answer) in map(folded, question.accepted):
        return True
    if question.tolerance is None or (given := number_in(answer)) is None:
        return False
    error = Fraction(str(question.tolerance))
    return any(each is not None and abs(given - each) <= error for each in map(number_in, question.accepted))


def mark(questions: Sequence[Question], answers: Sequence[Answer]) -> Result:
    """Each question is a case, and all weigh the same."""
    rights = [is_right(*pair) for pair in zip(questions, answers, strict=True)]
    cases = [
        CaseResult(name=str(number), group=None, sample=False, verdict=Verdict.AC if right else Verdict.WA)
        for number, right in enumerate(rights, 1)
    ]
    return Result(verdict=Verdict.AC if all(rights) else Verdict.WA, score=score((), cases), cases=cases)


def answer_error(question: Question, answer: Answer) -> Message | None:
    """Why an answer does not have the form that its question takes. It tells nothing of the key."""
    if not answer:
        return None
    if not question.choices:
        return None if isinstance(answer, str) else msg("answer_not_text", "a blank takes a text")
    if isinstance(answer, str) or not all(0 <= index < len(question.choices) for index in answer):
        return msg(
            "answer_not_choices", "give a list of indices from 0 to {last}", last=len(question.choices) - 1
        )
    if len(set(answer)) > 1 and not question.multiple:
        return msg("answer_not_single", "only one choice may be made")
    return None


class Carrier:
    """Carries answers from one version's questions to another's, which may have moved, come or gone."""

    def __init__(self, old: Sequence[Question], new: Sequence[Question]) -> None:
        self._count = len(new)
        self._moves: dict[int, tuple[int, dict[int, int]]] = {}
        for was, now in _pair_up(list(map(_wording, old)), list(map(_wording, new)), _likeness).items():
            if bool(old[was].choices) == bool(new[now].choices):
                before, after = (
                    [tuple(choice.values()) for choice in each.choices] for each in (old[was], new[now])
                )
                self._moves[was] = now, _pair_up(before, after, _shares_a_text)

    def position(self, was: int) -> int | None:
        """Where a question is now, or None if it has gone."""
        return self._moves[was][0] if was in self._moves else None

    def carry(self, answers: Sequence[Answer]) -> list[Answer]:
        carried: list[Answer] = [None] * self._count
        for was, (now, choices) in self._moves.items():
            answer = answers[was]
            if isinstance(answer, list):
                answer = sorted(choices[index] for index in answer if index in choices)
            carried[now] = answer or None
        return carried


_Wording = tuple[str, ...]


def _wording(question: Question) -> _Wording:
    """A question in each of its locales, whatever the order of its choices."""
    return tuple(
        "\n".join([text, *sorted(choice.get(locale, "") for choice in question.choices)])
        for locale, text in question.text.items()
    )


def _shares_a_text(old: _Wording, new: _Wording) -> float:
    return float(not set(old).isdisjoint(new))


def _likeness(old: _Wording, new: _Wording) -> float:
    return max(SequenceMatcher(None, _words(one), _words(other)).ratio() for one in old for other in new)


@lru_cache(1024)
def _words(text: str) -> list[str]:
    """The first words of a text. Each Chinese character counts as one."""
    return re.findall(r"[A-Za-z0-9]+|\w", text)[:60]


def _pair_up(
    old: Sequence[_Wording], new: Sequence[_Wording], likeness: Callable[[_Wording, _Wording], float]
) -> dict[int, int]:
    """New positions by old ones: of equal items, then of alike ones, then of any rewritten in its place."""
    pairs: dict[int, int] = {}
    for measure in (lambda one, other: float(one == other), _shares_a_text, likeness):
        free = set(range(len(new))).difference(pairs.values())
        candidates = [
            (-alike, abs(was - now), was, now)
            for was in range(len(old))
            for now in (() if was in pairs else free)
            if (alike := measure(old[was], new[now])) >= _LEAST_LIKENESS
        ]
        for *_, was, now in sorted(candidates):
            if was not in pairs and now in free:
                pairs[was] = now
                free.remove(now)
    for was in range(len(old)):
        if was not in pairs and (now := pairs.get(was - 1, was - 1) + 1) in free:
            pairs[was] = now
            free.remove(now)
    return pairs
