import io
import zipfile

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.packages import ProblemJson, limits, read_json, read_package, write_package, zip_folder
from judge.packages.tree import Link
from tests.judge.packages.building import CURRENT, LEGACY, PNG, MemoryStore, as_folder, case, names, read
from tests.judge.packages.test_our_files import FULL
from tests.judge.packages.test_plain_zips import cases as plain_cases
from tests.judge.packages.test_scoring import SCORINGS

PACKAGES = {
    "our files": FULL,
    "derived limit": LEGACY | {"problem.yaml": "author: Ann\nlicense: cc0\nkeywords: a b"},
    "plain": plain_cases() | {"样例.in": "0\n", "样例.out": "0\n"},
    "images": CURRENT | {"solution/solution.en.md": "![](a/b.png)", "solution/a/b.png": PNG},
    "flags by case": CURRENT
    | case("secret/2")
    | case("secret/3")
    | {"data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 1e-9]"}
    | {"data/secret/3.yaml": "output_validator_args: []"},
    "source limit": CURRENT | {"problem.yaml": "limits: {code: 2}"},
    "programs": CURRENT
    | {
        f"{folder}/{name}": "x"
        for folder in ("output_validator", "input_validators/v")
        for name in ("main.py", "a.py")
    }
    | {
        "input_validators/v.py": "y",
        "data/secret/1.yaml": "{output_validator_args: [a b], input_validator_args: [c]}",
    },
    **{name: files for name, (files, _) in SCORINGS.items()},
}


def exported(problem, store):
    out = io.BytesIO()
    write_package(problem, store, out, "sum")
    return out.getvalue()


@pytest.mark.parametrize("name", PACKAGES)
def test_export_reads_back_as_the_same_problem(name):
    store = MemoryStore()
    problem = read(PACKAGES[name], store).problem
    again = read(exported(problem, store))
    assert again.problem == problem
    assert again.problem.fingerprint() == problem.fingerprint()
    assert not [note for note in again.notes if "skipped" in note]


def test_export_keeps_what_is_shown_in_place_of_a_sample():
    store = MemoryStore()
    shown = {"data/sample/1.in.statement": "a b\n", "data/sample/1.out": "sum\n"}
    problem = read(CURRENT | shown, store).problem
    package = exported(problem, store)
    assert read(package).problem == problem
    assert zipfile.ZipFile(io.BytesIO(package)).read("sum/data/sample/1.ans.download") == b"sum\n"


def test_export_keeps_to_the_formats_rules():
    store = MemoryStore()
    cases = [{"input": f"{n}", "answer": "1", "group": f"g{n}"} for n in range(3)]
    given = ProblemJson(title="和", statement="求和", time_limit_ms=1500, cases=cases)
    problem = read_json(given, store).problem
    archive = zipfile.ZipFile(io.BytesIO(package := exported(problem, store)))
    manifest = yaml.safe_load(archive.read("sum/problem.yaml"))
    assert (manifest["limits"]["time_resolution"], manifest["name"]) == (0.5, {"zh": "和"})
    assert "sum/statement/problem.zh.md" in archive.namelist()
    settings = (yaml.safe_load(archive.read(f"sum/data/secret/g{n}/test_group.yaml")) for n in range(3))
    assert [each["max_score"] for each in settings] == [100] * 3
    assert read(package).problem == problem


def test_other_judges_see_the_cases_in_our_order():
    store = MemoryStore()
    archive = zipfile.ZipFile(io.BytesIO(exported(read(plain_cases(), store).problem, store)))
    inputs = sorted(name for name in archive.namelist() if name.endswith(".in"))
    assert [archive.read(name) for name in inputs] == [b"1 2\n", b"2 2\n", b"5 5\n"]


def test_case_added_to_an_export_comes_last(tmp_path):
    store = MemoryStore()
    zipfile.ZipFile(io.BytesIO(exported(read(plain_cases(), store).problem, store))).extractall(tmp_path)
    imported = read_package(as_folder(case("secret/0"), tmp_path / "sum"), store)
    assert names(imported) == ["secret/1", "secret/2", "secret/10", "secret/0"]


def test_zipped_folder_reads_as_the_folder_does(tmp_path):
    links = {"data/secret/a": Link("../sample"), "data/secret/2.in": Link("1.in"), ".git/config": "private"}
    out = io.BytesIO()
    zip_folder(as_folder(FULL | links, tmp_path), out)
    assert read(out.getvalue()).problem == read_package(tmp_path, MemoryStore()).problem
    assert ".git/config" not in zipfile.ZipFile(out).namelist()


ALPHABET = "aB1 .:#-'\"\\{}~\t\r\n\x85\u2028\ufeff和😀"
TEXTS = st.text(ALPHABET, max_size=8) | st.sampled_from(["null", "~", "# coding: gbk\n和"])
NAMES = st.text("aAb1 .:~和", max_size=3).map("xx{}y".format) | st.sampled_from(
    ["null", "~", "con", "test_group", "secret", "a/b", "a.files/b", "10", "9", "和", "<<"]
)
LOCALISED = NAMES | st.dictionaries(st.sampled_from(["zh", "en", "no"]), NAMES, min_size=1)
CASES = st.fixed_dictionaries(
    {"input": TEXTS}, optional={"answer": TEXTS, "sample": st.booleans(), "name": NAMES, "group": NAMES}
)
MISTAKES = st.fixed_dictionaries(
    {"name": NAMES, "source": TEXTS, "hint": LOCALISED | TEXTS.map("x{}".format)}
)
PROBLEMS = st.fixed_dictionaries(
    {
        "title": LOCALISED,
        "reference": TEXTS.map("{}#".format),
        "cases": st.lists(CASES, min_size=1, max_size=12, unique_by=lambda each: each.get("name", object())),
        "mistakes": st.lists(MISTAKES, max_size=3, unique_by=lambda each: each["name"]),
    },
    optional={
        "statement": TEXTS,
        "editorial": LOCALISED,
        "starter": TEXTS,
        "validator": TEXTS,
        "tags": st.lists(NAMES, max_size=3),
        "time_limit_ms": st.integers(1, 60_000),
        "float_tolerance": st.floats(0, 1),
    },
)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(PROBLEMS)
def test_any_json_problem_survives_export(keys):
    store = MemoryStore()
    problem = read_json(ProblemJson.model_validate(keys), store).problem
    again = read(exported(problem, store)).problem
    assert again.model_dump() == problem.model_dump()
    assert again.fingerprint() == problem.fingerprint()


def test_export_too_large_as_copies_uses_links(monkeypatch):
    store = MemoryStore()
    problem = read(
        CURRENT | {name: "1\n" * 5000 for n in "234" for name in case(f"secret/{n}")}, store
    ).problem
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 20_000)
    assert read(exported(problem, store)).problem == problem
