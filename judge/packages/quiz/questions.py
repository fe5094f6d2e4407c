"""What every reader of a quiz shares: the checks of a question, and the problem that holds them."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from judge.checking.quiz import number_in
from judge.model.messages import Message, msg
from judge.model.problem import Problem, ProblemError, Question, Text, in_locale
from judge.packages import limits
from judge.packages.locales import UNSTATED
from judge.packages.package import prefix_errors

EQUAL_WEIGHTS = msg(
    "questions_weigh_alike", "the questions have different points, but all weigh the same here"
)


def question_place(number: int | str) -> Message:
    return msg("question_place", "question {number}", number=number)


def check_question_count(count: int) -> None:
    if not count:
        raise ProblemError(msg("quiz_lacks_questions", "the quiz has no questions"))
    if count > limits.MAX_QUESTIONS:
        raise ProblemError(
            msg("too_many_questions", "a quiz may have at most {most} questions", most=limits.MAX_QUESTIONS)
        )


def checked(question: Question) -> Question:
    """Refuses a question that cannot be asked or cannot be answered rightly."""
    if cause := _choice_error(question) if question.choices else _blank_error(question):
        raise ProblemError(cause)
    if not question.text:
        raise ProblemError(msg("question_lacks_text", "it has no text"))
    if len(question.topic) > limits.MAX_TOPIC_CHARS or re.search(r"[\0-\x1f]", question.topic):
        raise ProblemError(
            msg(
                "topic_unfit", "a topic is one line of at most {most} characters", most=limits.MAX_TOPIC_CHARS
            )
        )
    return question


def quiz_problem(questions: Sequence[Question], **fields: Any) -> Problem:
    """A quiz in which each text comes in every locale that any has, so that its export reads back alike."""
    check_question_count(len(questions))
    locales = {locale for each in questions for text in each.texts for locale in text}
    locales = locales - {UNSTATED} or {UNSTATED}

    def whole(text: Text) -> Text:
        return {locale: in_locale(text, locale).strip() for locale in sorted(locales)} if text else {}

    def completed(number: int, question: Question) -> Question:
        with prefix_errors(question_place(number)):
            checked(question)
        changes = {
            "text": whole(question.text),
            "choices": tuple(map(whole, question.choices)),
            "explanation": whole(question.explanation),
            "right": tuple(sorted(set(question.right))),
            "accepted": tuple(dict.fromkeys(each.strip() for each in question.accepted)),
            "follows": question.follows and number > 1,
        }
        return question.model_copy(update=changes)

    asked = tuple(completed(number, each) for number, each in enumerate(questions, 1))
    for locale in locales:
        size = sum(len(text.get(locale, "").encode()) for each in asked for text in each.texts)
        if size > limits.MAX_QUIZ_BYTES or len(locales) > limits.MAX_LOCALES:
            raise ProblemError(
                msg(
                    "quiz_too_large",
                    "a quiz may have {size} of text in each of {most} languages; split this one",
                    size=limits.in_units(limits.MAX_QUIZ_BYTES),
                    most=limits.MAX_LOCALES,
                )
            )
    return Problem(questions=asked, cases=(), time_limit_ms=limits.DEFAULT_TIME_LIMIT_MS, **fields)


def without_letters(choices: Sequence[str]) -> list[str]:
    """Takes off an `A.` and `B.` that all choices begin with, since each pupil gets an order of their own."""
    pairs = zip(ascii_uppercase, choices, strict=False)
    found = [re.fullmatch(rf"[(（]?{letter}\s*[.．、:：)）]\s*(\S.*)", each, re.S) for letter, each in pairs]
    return [each[1] for each in found if each] if all(found) else list(choices)


def _choice_error(question: Question) -> Message | None:
    count = len(question.choices)
    if not 2 <= count <= limits.MAX_CHOICES:
        return msg("choice_count", "it needs from 2 to {most} choices", most=limits.MAX_CHOICES)
    if not all(question.choices):
        return msg("choice_blank", "a choice is empty")
    if question.accepted or question.tolerance is not None:
        return msg("choices_and_blank", "it has choices, so it cannot have a blank's answer or tolerance")
    if not question.right:
        return msg("question_lacks_key", "no choice is marked as right")
    if not all(0 <= index < count for index in question.right):
        return msg("key_out_of_range", "its answer names a choice that it does not have")
    if len(set(question.right)) > 1 and not question.multiple:
        return msg("key_not_single", "several choices are right, but only one may be chosen")
    return None


def _blank_error(question: Question) -> Message | None:
    if question.right or question.multiple or not question.accepted:
        return msg("blank_lacks_key", "it needs choices, or the texts that its blank accepts")
    if any(
        len(each) > limits.MAX_BLANK_CHARS or not re.fullmatch(r".*\S.*", each) for each in question.accepted
    ):
        return msg(
            "blank_key_unfit",
            "a blank's answer is one line of 1 to {most} characters",
            most=limits.MAX_BLANK_CHARS,
        )
    if question.tolerance is not None and all(number_in(each) is None for each in question.accepted):
        return msg("tolerance_without_number", "it has a tolerance, but its answer is no number")
    return None
