import json
import random

import pytest

from app.web.arguments import as_json_list, named_arguments
from judge.model.function import Function

FUNCTION = Function(name="f", parameters={"x": "json", "flag": "json"})


@pytest.mark.parametrize(
    "typed",
    [
        "[[1, -2.5], true]",
        "[(1, -2.5), True]\n",
        "x = [1, -2.5]\nflag = true",
        "x = [1, -2.5]\r\nflag = True\r\n\r\n",
        "flag=True, x=[1,-2.5]",
        "  x = [1,\n       -2.5],\n\n  flag = True  # yes",
        "x = [1, -2.5]  # first\nflag = True",
    ],
)
def test_arguments_are_read_as_people_write_them(typed):
    assert as_json_list(typed, FUNCTION, []) == "[[1, -2.5], true]"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "x = 1",
        "x = 1\nx = 2\nflag = 3",
        "x = 1, flag = 2, y = 3",
        "x = {1}\nflag = 1",
        "x = open('f')\nflag = 1",
        "[" * 9999,
        "x = \0",
    ],
    ids=range(8),
)
def test_anything_else_is_left_for_the_judge_to_refuse(typed):
    assert as_json_list(typed, FUNCTION, []) == typed


def test_a_samples_arguments_give_the_sample_itself():
    assert as_json_list("x = [1, 2]\nflag = None", FUNCTION, ["[0,0]", "[[1,2],null]\n"]) == "[[1,2],null]\n"


def test_what_is_shown_reads_back_the_same():
    chance = random.Random(1)

    def value(depth):
        text = "".join(chance.choices("x= ,#\n\"'\\/中😀\u2028\ud800\x00", k=chance.randrange(6)))
        plain = [None, True, -(10**30), chance.gauss(0, 1e9), float("-inf"), text]
        return chance.choice(
            plain + ([[value(depth - 1), value(depth - 1)], {text: value(depth - 1)}] if depth else [])
        )

    for _ in range(300):
        given = json.dumps([value(2), value(2)])
        assert as_json_list(named_arguments(given, FUNCTION), FUNCTION, []) == given
