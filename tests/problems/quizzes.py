"""What every built-in quiz must meet. Nothing is run, so quizzes keep no record of verification."""

import re
from collections import Counter

from app.problems.tags import KNOWN_TAGS
from judge.packages import read_package
from tests.problems.packages import QUIZZES

LOCALES = {"en", "zh"}
CHOICES = 4
# Choices are shuffled in exams, so no text may name one by its letter or place.
_NAMES_A_PLACE = re.compile(
    r"\b([Oo]ption|[Cc]hoice) [A-D]\b|\b(first|second|third|last) (option|choice)|of the above"
    r"|选项 ?[A-D]|[A-D] ?选?项|第[一二三四]个?选项|以上(都|均|选项|说法)"
)


def check_quiz(slug, store):
    """Checks that a quiz has the shape of the exam's paper, and returns its questions."""
    imported = read_package(QUIZZES[slug], store)
    problem, questions = imported.problem, imported.problem.questions
    assert not imported.warnings, list(map(str, imported.warnings))
    assert problem.title.keys() == LOCALES and problem.difficulty, "needs both titles and a difficulty"
    kinds = [each.multiple for each in questions]
    assert kinds == [False] * 15 + [True] * 5, "needs 15 questions with one answer, then 5 with several"
    for number, question in enumerate(questions, 1):
        fault = _fault(question)
        assert not fault, f"question {number} {fault}"
    assert {each.topic for each in questions} == set(problem.tags), "its tags must be its questions' topics"
    places = Counter(each.right[0] for each in questions if not each.multiple)
    assert all(places[at] >= 3 for at in range(CHOICES)), f"its right choices are unevenly placed: {places}"
    assert len({len(each.right) for each in questions if each.multiple}) > 1, "vary how many are right"
    return questions


def _fault(question):
    if question.topic not in KNOWN_TAGS:
        return "needs a topic that the pages translate"
    for locale in LOCALES:
        if len({choice[locale] for choice in question.choices}) != CHOICES:
            return f"needs {CHOICES} different choices"
    for text in (question.text, question.explanation):
        if text.keys() != LOCALES or text["en"] == text["zh"]:
            return "needs its text and explanation in both Chinese and English"
    if any(_NAMES_A_PLACE.search(each) for text in question.texts for each in text.values()):
        return "names a choice by its letter or place"
    return None


def share_right_by_length(questions, locale, pick):
    """How often it is right to pick the longest choice (`max`) or the shortest (`min`), guessing at ties."""
    right = 0
    for question in questions:
        lengths = [len(choice[locale]) for choice in question.choices]
        picked = [at for at, length in enumerate(lengths) if length == pick(lengths)]
        right += sum(at in question.right for at in picked) / len(picked)
    return right / len(questions)
