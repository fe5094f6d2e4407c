from collections import Counter

import pytest

from judge.model.blobs import FolderStore
from judge.packages import read_package
from tests.problems.packages import QUIZZES
from tests.problems.quizzes import CHOICES, LOCALES, check_quiz, share_right_by_length

SHARES = {
    "machine learning": 0.26,
    "deep learning": 0.23,
    "probability": 0.20,
    "linear algebra": 0.18,
    "language models": 0.13,
}


@pytest.fixture(scope="module")
def questions(tmp_path_factory):
    store = FolderStore(tmp_path_factory.mktemp("quizzes"))
    return [each for folder in QUIZZES.values() for each in read_package(folder, store).problem.questions]


@pytest.mark.parametrize("slug", QUIZZES)
def test_the_quiz_has_the_shape_of_the_exam(slug, tmp_path):
    check_quiz(slug, FolderStore(tmp_path))


def test_topics_have_their_shares_and_no_question_is_asked_twice(questions):
    counts = Counter(each.topic for each in questions)
    assert {topic: n / len(questions) for topic, n in counts.items()} == pytest.approx(SHARES, abs=0.02)
    for locale in LOCALES:
        assert len({each.text[locale] for each in questions}) == len(questions)


@pytest.mark.parametrize("multiple", [False, True])
def test_neither_length_nor_place_gives_the_answer_away(questions, multiple):
    asked = [each for each in questions if each.multiple == multiple]
    by_place = [sum(at in each.right for each in asked) / len(asked) for at in range(CHOICES)]
    by_length = [share_right_by_length(asked, locale, pick) for locale in LOCALES for pick in (min, max)]
    by_chance = sum(by_place) / CHOICES
    assert all(abs(share - by_chance) < 0.08 for share in by_place + by_length), (by_place, by_length)
