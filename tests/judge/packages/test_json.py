import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from judge.model.problem import Comparison, ProblemError
from judge.packages import ProblemJson, limits, read_json
from tests.judge.packages import building
from tests.judge.packages.building import REFERENCE, MemoryStore, names

BASE = {"title": "Sum", "statement": "Add.", "cases": [{"input": "1 2"}], "reference": REFERENCE}


def read(store=None, **keys):
    return read_json(ProblemJson.model_validate(BASE | keys), store or MemoryStore())


def test_inputs_and_a_reference_are_enough():
    store = MemoryStore()
    problem = read(store).problem
    assert (problem.title, problem.time_limit_ms, problem.memory_limit_mb) == ({"und": "Sum"}, 3000, 256)
    assert (store.read(problem.cases[0].input), problem.cases[0].answer) == (b"1 2\n", None)
    assert problem.rules.comparison == Comparison()


def test_documented_example_is_valid():
    assert read(**ProblemJson.model_json_schema()["examples"][0]).warnings == []


def test_samples_come_first_and_groups_share_the_points():
    keys = [{"group": "b"}, {"group": "a", "name": "big"}, {"sample": True, "group": "a"}, {}, {"group": "c"}]
    imported = read(cases=[{"input": ""} | each for each in keys])
    assert names(imported) == ["sample/1", "secret/b/1", "big", "secret/other/1", "secret/c/1"]
    assert [(each.name, each.points) for each in imported.problem.groups] == [
        (name, 25) for name in ("b", "a", "other", "c")
    ]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(["", "\ufeff"]), st.text("a \r\n", max_size=6))
def test_cases_and_pool_lines_get_the_line_ends_of_a_zips_cases(mark, text):
    text, store = mark + text, MemoryStore()
    zipped = building.read(
        building.CURRENT
        | building.case("sample/1", text, text)
        | {"tutor/pool.jsonl": json.dumps({"input": text, "answer": text})},
        store,
    ).problem
    expected = zipped.cases[0].input
    (case,) = read(cases=[{"input": text, "answer": text}]).problem.cases
    assert case.input == case.answer == expected
    assert zipped.pool[0].input == zipped.pool[0].answer == store.read(expected).decode()


def test_documented_number_of_groups_is_allowed_and_no_more():
    cases = [{"input": "", "group": f"g{number}"} for number in range(limits.MAX_GROUPS)]
    assert len(read(cases=cases).problem.groups) == limits.MAX_GROUPS
    for extra in ({"group": "one-more"}, {}):
        with pytest.raises(ProblemError, match="more than 200 groups"):
            read(cases=[*cases, {"input": ""} | extra])


def test_tolerance_is_absolute_or_relative():
    expected = Comparison(absolute_tolerance=1e-6, relative_tolerance=1e-6)
    assert read(float_tolerance=1e-6).problem.rules.comparison == expected


def test_order_of_locales_does_not_change_the_fingerprint():
    first, second = read(title={"zh": "和", "en": "Sum"}), read(title={"en": "Sum", "zh": "和"})
    assert first.problem.fingerprint() == second.problem.fingerprint()


@pytest.mark.parametrize(
    "keys",
    [
        {"tilte": "x"},
        {"title": " "},
        {"title": {}},
        {"title": {"../x": "a"}},
        {"cases": []},
        {"time_limit_ms": 0},
        {"memory_limit_mb": 10**6},
        {"float_tolerance": float("nan")},
        {"reference": "字" * 100_000},
        *({key: bad} for key in ("title", "statement", "reference", "starter") for bad in ("\ud800", "\0")),
        *({"steps": [{"name": "s", key: "\0"}]} for key in ("name", "title", "of", "after")),
        *({"cases": [{"input": "", key: "a\ud800"}]} for key in ("input", "answer", "name", "group")),
    ],
    ids=lambda keys: ascii(keys)[:50],
)
def test_model_rejects_bad_values(keys):
    with pytest.raises(ValidationError):
        ProblemJson.model_validate(BASE | keys)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"reference": None}, r"cases.0 \(secret/1\): this input has no answer"),
        ({"cases": [{"input": "", "name": "a"}] * 2}, "the name a is used 2 times"),
        ({"cases": [{"input": "", "name": "../a"}]}, "not safe as a file name"),
        ({"cases": [{"input": "", "group": "sample"}]}, "must not be named sample"),
        ({"checker": "exit(42)", "float_tolerance": 0.1}, "only one"),
        ({"checker": "open('score.txt')"}, "partial scores"),
    ],
)
def test_inconsistent_problem_is_refused(keys, message):
    with pytest.raises(ProblemError, match=message):
        read(**keys)
