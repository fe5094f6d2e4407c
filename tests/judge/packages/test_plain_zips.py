import pytest

from judge.model.problem import ProblemError
from tests.judge.packages.building import PNG, REFERENCE, MemoryStore, names, read, report, zipped

DATA = {1: ("1 2\n", "3\n"), 2: ("2 2\n", "4\n"), 10: ("5 5\n", "10\n")}


def cases(given="{}.in", answer="{}.out", save=str.encode):
    return {
        pattern.format(number): save(text)
        for number, texts in DATA.items()
        for pattern, text in zip((given, answer), texts, strict=True)
    }


FORMS = {
    "wrapping folder": cases("两数之和/{}.in", "两数之和/{}.out"),
    "wrapped in a folder named example": cases("example/{}.in", "example/{}.out"),
    "macOS": cases("a/{}.in", "a/{}.out") | {"__MACOSX/a/._1.in": b"\0\5", "a/.DS_Store": b"\0"},
    "ans": cases(answer="{}.ans"),
    "both endings": cases() | cases(answer="{}.ans"),
    "upper case": cases("{}.IN", "{}.ANS"),
    "folders": cases("input/{}.txt", "output/{}.txt"),
    "folders and endings": cases("Input/{}.in", "Output/{}.out"),
    "folders and prefixes": cases("input/input{}.txt", "output/output{}.txt"),
    "prefixes": cases("input{}.txt", "output{}.txt"),
    "prefixes and endings": cases("input{}.in", "output{}.out"),
    "suffixes": cases("{}_in.txt", "{}_out.txt"),
    "Chinese prefixes": cases("输入{}.txt", "输出{}.txt"),
    "Notepad's ending": cases("{}.in.txt", "{}.out.txt"),
    "a folder each": cases("{}/input.txt", "{}/output.txt"),
    "backslashes": cases("a\\in\\{}.txt", "a\\out\\{}.txt"),
    "data folder": cases("data/{}.in", "data/{}.out") | {"notes.txt": "x"},
    "BOM": cases(save=lambda text: text.encode("utf-8-sig")),
    "UTF-16": cases(save=lambda text: text.replace("\n", "\r\n").encode("utf-16")),
    "CRLF": cases(save=lambda text: text.replace("\n", "\r\n")),
    "no final newline": cases(save=str.rstrip),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_problem_as_the_clean_zip(form):
    assert read(FORMS[form]).problem == read(cases()).problem


def test_cases_are_in_numerical_order_and_hidden_with_the_default_limit():
    imported = read(cases(), title="Sum")
    assert names(imported) == ["secret/1", "secret/2", "secret/10"]
    assert (imported.format, imported.problem.title) == ("plain", {"und": "Sum"})
    assert imported.problem.time_limit_ms == 3000
    assert "3000 ms, from the default" in report(imported)
    assert "public: none" in report(imported)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_without_the_utf8_flag_are_decoded(encoding):
    upload = zipped(
        cases() | {"@" * len("样例".encode(encoding)) + f"1.{end}": "1\n" for end in ("in", "out")}
    )
    upload = upload.replace(b"@" * len("样例".encode(encoding)), "样例".encode(encoding))
    assert names(read(upload))[0] == "sample/样例1"


@pytest.mark.parametrize(
    ("stem", "public"),
    [
        ("sample1", True),
        ("Examples/7", True),
        ("样例/7", True),
        ("00-sample", True),
        ("resample", False),
        ("counter-example", False),
        ("example-problem/7", False),
    ],
)
def test_only_cases_named_as_samples_are_public(stem, public):
    imported = read(cases() | {f"{stem}.in": "9 9\n", f"{stem}.out": "18\n"})
    assert [each.sample for each in imported.problem.cases] == [public, False, False, False]


def test_report_names_every_file_skipped_or_converted():
    extra = {"1.in": "1 2\r\n", "2.out": "4", "7.out": "1\n", "std.cpp": "", "__MACOSX/._1.in": ""}
    text = report(read(cases() | extra))
    assert all(f"{name}: " in text for name in extra)


def test_statement_and_reference_are_taken_but_not_an_editorial_or_generator():
    store = MemoryStore()
    files = {"1.in": "1 2\n", "a.py": REFERENCE, "gen.py": "", "题解.md": "secret", "p.png": PNG}
    problem = read(files | {"README.md": "# Sum\n\nAdd. ![](p.png)\n"}, store, title="unused").problem
    assert (problem.title, problem.statement) == ({"und": "Sum"}, {"und": "Add. ![](p.png)\n"})
    assert problem.reference.source.text == REFERENCE
    assert problem.cases[0].answer is None
    assert store.read(problem.images["p.png"]) == PNG


def test_output_limit_leaves_room_for_a_long_answer():
    assert read({"1.in": "", "1.out": "1\n" * (5 << 20)}).problem.output_limit_mb == 20


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (cases() | {"3.in": "1\n"}, "3.in: this input has no answer"),
        (cases() | {"1.ans": "other\n"}, "1.ans, 1.out: these differ"),
        (cases() | {"1.in": b"\0\1\2"}, "1.in: not text"),
        ({"tests.zip": b"PK"}, "no cases.*tests.zip"),
        ({}, "no cases"),
        (cases() | {"domjudge-problem.ini": "timelimit=2"}, "domjudge-problem.ini: .* belongs in an ICPC"),
        (cases() | {".timelimit": "2"}, ".timelimit: .* belongs in an ICPC"),
        (cases() | {"1.ans.statement": "?"}, "1.ans.statement: .* belongs in an ICPC"),
        (cases() | {"1.interaction": "<1"}, "1.interaction: .* belongs in an ICPC"),
    ],
)
def test_incomplete_zip_is_refused(files, message):
    with pytest.raises(ProblemError, match=message):
        read(files)


def test_a_case_name_that_could_not_be_exported_is_refused():
    with pytest.raises(ProblemError, match="not safe as a file name"):
        read(cases() | {"\x85/1.in": "1 2\n", "\x85/1.out": "3\n"})


@pytest.mark.parametrize(("more", "name"), [({}, "sample/1"), ({"sample/statement.md": "Add."}, "secret/1")])
def test_a_lone_folder_of_samples_is_not_taken_for_a_wrapper(more, name):
    assert names(read({"sample/1.in": "1 2", "sample/1.out": "3"} | more)) == [name]
