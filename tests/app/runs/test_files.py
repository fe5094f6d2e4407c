"""Files into and out of a run, through each API, and problems that are judged through files."""

from base64 import b64decode, b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from judge.executions.model import Item
from tests.app.compat import test_judge0 as judge0
from tests.app.compat import test_sandboxfusion as sandboxfusion
from tests.app.compat.conftest import judge0_client
from tests.app.runs.test_executions import execute, program
from tests.conftest import require
from tests.judge.packages.building import zipped
from tests.support.installation import get
from tests.support.server import A_PLUS_B, submit, sum_problem

BINARY = bytes(range(256))
REVERSES = "import helper\nopen('out', 'wb').write(helper.turn(open('data/in', 'rb').read()))"
GIVEN = {"./data/in": BINARY, "helper.py": b"def turn(data): return data[::-1]"}
FILES = {
    "files": {path: b64encode(content).decode() for path, content in GIVEN.items()},
    "fetch_files": ["out", "missing", "data"],
}
FETCHED = {"out": b64encode(BINARY[::-1]).decode()}

THROUGH_FILES = "print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))"
FREOPEN = """#include <cstdio>
int main() {
    freopen("sum.in", "r", stdin), freopen("sum.out", "w", stdout);
    int a, b;
    scanf("%d %d", &a, &b), printf("%d\\n", a + b);
}"""


def test_each_api_takes_files_and_gives_them_back(server, user):
    assert user.post("/runs", json={"source": REVERSES} | FILES).json()["files"] == FETCHED
    [result] = execute(user, program(REVERSES, **FILES) | {"cases": [{"answer": None}] * 2})
    assert [case["files"] for case in result["cases"]] == [FETCHED] * 2
    with_null = FILES | {"files": FILES["files"] | {"skipped": None}}
    assert sandboxfusion.post(server, user, REVERSES, **with_null).json()["files"] == FETCHED


def test_judge0_unpacks_additional_files(server, user):
    api, files = judge0_client(server, user), b64encode(zipped({"a/": b"", "a/b.txt": "text"})).decode()
    source = "print(open('a/b.txt').read())"
    assert judge0.run(api, source, additional_files=files)["additional_files"] == files
    token = api.post("/submissions", json=judge0.python(source, additional_files=files)).json()["token"]
    assert judge0.finished(api, [token])[0]["stdout"] == "text\n"
    for bad, cause in (({"../a": ""}, "not a path inside"), ({"a": bytes(11 << 20)}, "10 MiB")):
        refused = api.post(
            "/submissions", json=judge0.python(source, additional_files=b64encode(zipped(bad)).decode())
        )
        assert refused.status_code == 422
        assert cause in refused.json()["additional_files"][0]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"files": {"../a": ""}}, "not a path inside"),
        ({"files": {"a": "not base64!"}}, "base64"),
        ({"files": {"a": "", "a/b": ""}}, "both a file and a folder"),
        ({"files": {f"{n}/a": "" for n in range(501)}}, "more than 1000"),
        ({"fetch_files": ["/etc/passwd"]}, "not a path inside"),
        ({"fetch_files": ["a"], "problem": "sum"}, "files or a problem"),
    ],
)
@judge0.on_sqlite
def test_a_bad_file_is_refused_by_its_cause(user, fields, cause):
    refused = user.post("/runs", json={"source": "pass"} | fields)
    assert refused.status_code == 422
    assert cause in refused.json()["detail"]


@given(st.dictionaries(st.text("a./\0", max_size=5), st.just(b"x"), max_size=4))
def test_any_paths_are_refused_or_make_a_tree(tmp_path_factory, files):
    try:
        item = Item(**program("pass", files=files))
    except ValidationError:
        return
    folder = tmp_path_factory.mktemp("tree")
    for path in item.files:
        assert folder in (folder / path).resolve().parents
        (folder / f"{path}-").parent.mkdir(parents=True, exist_ok=True)
        if not path.endswith("/"):
            (folder / path).touch(exist_ok=False)
    assert Item.model_validate_json(item.model_dump_json()) == item


def test_the_operator_sets_the_bound_and_a_run_that_passes_it_is_told(embedded):
    user = embedded.serve(folder_mb=1).register()
    too_much = {"files": {"big": b64encode(bytes(2 << 20)).decode()}}
    for fields in ({"source": "open('a', 'wb').write(bytes(2 << 20))"}, {"source": "pass"} | too_much):
        run = user.post("/runs", json=fields).json()
        assert (run["verdict"], "working folder" in run["hint"]["text"]) == ("OLE", True)
    [result] = execute(user, program("open('a', 'wb').write(bytes(1 << 20))", fetch_files=["a"]))
    assert len(b64decode(result["cases"][0]["files"]["a"])) == 1 << 20


@judge0.on_sqlite
def test_a_problem_is_judged_through_its_files(server, user):
    slug = server.add_problem(
        sum_problem(input_file="sum.in", output_file="sum.out", reference=THROUGH_FILES)
    )
    assert get(user, f"/problems/{slug}")["output_file"] == "sum.out"
    assert "Read sum.in and write sum.out" in user.get(f"{server.url}/problems/{slug}").text
    assert submit(user, slug, f"print('debugging')\n{THROUGH_FILES}")["verdict"] == "AC"
    for source, verdict, hint in (
        (A_PLUS_B, "RE", "input in a file named sum.in"),
        ("print(sum(map(int, open('sum.in').read().split())))", "WA", "made no file named sum.out"),
        ("open('sum.out', 'w')", "WA", "left the output file empty"),
    ):
        result = submit(user, slug, source)
        assert (result["verdict"], hint in result["hint"]["text"]) == (verdict, True), source
    run = user.post("/runs", json={"problem": slug, "source": THROUGH_FILES, "stdin": "20 22"}).json()
    assert (run["verdict"], run["stdout"], run["expected"]) == ("AC", "42\n", "42\n")

    require("cpp" in get(user, f"/problems/{slug}")["languages"], "g++")
    assert submit(user, slug, FREOPEN, language="cpp")["verdict"] == "AC"
    wrong = submit(user, slug, FREOPEN.replace("a + b", "a * b + 7"), language="cpp")
    assert (wrong["verdict"], wrong["hint"]) == ("WA", None)


@judge0.on_sqlite
def test_files_need_a_program_and_two_names(server):
    for changes in ({"input_file": "a", "output_file": "a"}, {"input_file": "../a"}):
        assert (
            server.admin.put("/admin/problems/through-files", json=sum_problem(**changes)).status_code == 422
        )
