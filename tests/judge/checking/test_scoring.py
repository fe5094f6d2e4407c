import pytest

from judge.checking.scoring import score
from judge.model.problem import Group
from judge.model.results import CaseResult

TWO = [Group(name="a", points=1), Group(name="b", points=3)]


def cases(text):
    """`s+ a-`: a sample that passed and a case of group a that failed. `x` is in no group."""
    return [
        CaseResult(
            name=str(number),
            group=None if word[0] in "sx" else word[0],
            sample=word[0] == "s",
            verdict="AC" if word[1] == "+" else "WA",
            time_ms=0,
            memory_kb=0,
            error=None,
        )
        for number, word in enumerate(text.split())
    ]


@pytest.mark.parametrize(
    ("groups", "results", "expected"),
    [
        ([], "s- x+ x+", 100),
        ([], "s+ x+ x- x-", 100 / 3),
        ([], "s+ s-", 50),
        (TWO, "s- a+ b+ b-", 25),
        (TWO, "a- b+ b+", 75),
        ([Group(name="a", points=10, rule="share")], "a+ a+ a+ a-", 75),
        ([TWO[0], Group(name="b", points=3, requires=("a",))], "a- b+", 0),
        ([TWO[0], Group(name="b", points=3, requires=("sample",))], "s- a+ b+", 25),
    ],
)
def test_score(groups, results, expected):
    assert score(groups, cases(results)) == pytest.approx(expected)
