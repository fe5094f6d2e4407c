"""Drafts and versions, through the API."""

import io
import sqlite3
import zipfile

import pytest

from tests.app.authoring.test_jobs import ended
from tests.judge.authoring.test_strengthening import LESS
from tests.judge.packages.building import PNG, zipped
from tests.judge.packages.polyglot import GUESSING
from tests.support.functions import softmax_problem
from tests.support.installation import at_once, get, refusal, unique
from tests.support.server import A_PLUS_B, submit, sum_problem

only_sqlite = pytest.mark.parametrize("server", ["sqlite"], indirect=True)

GROUPED = {
    "problem.yaml": "problem_format_version: 2025-09\ntype: scoring\nname: Sum\nlimits: {time_limit: 1.5}\n",
    "statement/problem.en.md": "Add. ![](a.png)\n",
    "statement/a.png": PNG,
    "submissions/accepted/one.py": A_PLUS_B,
    "submissions/wrong_answer/zero.py": "print(0)\n",
    "data/secret/big/test_group.yaml": "max_score: 70\noutput_validator_args: [float_tolerance, 0.5]\n",
    "data/secret/small/test_group.yaml": "max_score: 30\n",
    **{f"data/{case}.in": f"{len(case)} 1\n" for case in ("sample/1", "secret/big/1", "secret/small/1")},
}


class Draft:
    def __init__(self, server, problem=None):
        self.server, self.admin = server, server.admin
        self.path = (
            "/admin/drafts/" + self.admin.post("/admin/drafts", json={"problem": problem}).json()["id"]
        )

    def read(self, name):
        return get(self.admin, f"{self.path}/field", name=name)["value"]

    def put(self, name, value, was=None):
        change = {"name": name, "was": self.read(name) if was is None else was, "value": value}
        return self.admin.put(f"{self.path}/field", json=change)

    def type(self, fields):
        for name, value in fields.items():
            assert self.put(name, value).status_code == 200

    def post(self, action, **request):
        return self.admin.post(f"{self.path}/{action}", **request)

    def work(self, action, **body):
        started = self.post(action, json=body if body or action == "publish" else None)
        assert started.status_code == 202, started.text
        job = ended(self.server, f"/admin/jobs/{started.json()['id']}")
        assert job["status"] == "done", job
        return job["result"]

    def places_of_error(self):
        (error,) = (each for each in self.work("verify")["findings"] if each["level"] == "error")
        return set(error["places"])

    def drop(self, files, **params):
        return self.post("case-files", files=[("files", each) for each in files.items()], params=params)


def files_of(client, path):
    with zipfile.ZipFile(io.BytesIO(client.get(path).content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@only_sqlite
@pytest.mark.parametrize("source", [GROUPED, GUESSING, softmax_problem()], ids=["groups", "talk", "function"])
def test_a_problem_passes_through_the_editor_whole(server, source):
    slug = unique("whole")
    if "cases" in source:
        server.add_problem(source, slug)
    else:
        assert server.admin.put(f"/admin/problems/{slug}/package", content=zipped(source)).is_success
    draft = Draft(server, slug)
    pulled = files_of(server.admin, f"/admin/problems/{slug}/package")
    assert files_of(server.admin, f"{draft.path}/package") == pulled

    # Each setting is written, and then written back.
    for name, value in get(server.admin, draft.path)["settings"].items():
        if name != "slug":
            draft.type({name: "7"})
            draft.type({name: value})
    assert draft.work("publish")["version"] == 1
    draft.type({"tags": "sums，easy"})
    assert draft.work("publish")["version"] == 2
    changes = get(server.admin, f"/admin/problems/{slug}/versions/2")["changes"]
    assert [each["path"] for each in changes] == ["problem.yaml"]


def test_a_change_never_undoes_one_that_its_author_has_not_seen(server):
    slug = server.add_problem(sum_problem(reference=A_PLUS_B))
    first, second = at_once(*[lambda: Draft(server, slug)] * 2)
    assert first.path == second.path
    seen, was = get(server.admin, first.path)["revision"], first.read("time_limit_ms")
    answers = at_once(
        lambda: first.put("time_limit_ms", "1500", was), lambda: first.put("time_limit_ms", "2500", was)
    )
    assert sorted(each.status_code for each in answers) == [200, 409]
    assert first.put("time_limit_ms", first.read("time_limit_ms") + " ", was).status_code == 200  # sent again
    assert first.put("memory_limit_mb", "99", "256").status_code == 200  # another field of that file

    case = next(name for name in get(server.admin, first.path)["files"] if name.endswith("2.in"))
    first.type({f"file:{case}": "3 2\n", f"file:{case[:-3]}.ans": ""})
    for late in (
        server.admin.delete(f"{first.path}/cases/{case[5:-3]}?seen={seen}"),
        first.drop({case: b"1 1"}, seen=seen),
        first.post(f"publish?seen={seen}", json={}),
        server.admin.delete(f"{first.path}?seen={seen}"),
    ):
        assert "changed elsewhere" in refusal(late, 409)

    server.admin.patch(f"/admin/problems/{slug}", json={"tags": ["later"], "visibility": "hidden"})
    assert Draft(server, slug).read("memory_limit_mb") == "99"
    assert "Version 2" in refusal(first.post("publish", json={}), 409)
    assert first.work("publish", overwrite=True)["version"] == 3
    live = get(server.admin, f"/problems/{slug}")
    assert (live["tags"], live["memory_limit_mb"], live["visibility"]) == ([], 99, "hidden")
    server.admin.patch(f"/admin/problems/{slug}", json={"tags": ["last"]})
    assert Draft(server, slug).read("tags") == "last"

    other = Draft(server)
    other.type({"slug": slug, "title.en": "Another"})
    assert "Another problem" in refusal(other.post("publish", json={}), 409)


def test_verifying_offers_a_case_for_a_change_that_passes(server):
    draft = Draft(server)
    draft.type({f"file:{path}": text for path, text in LESS.items()})
    draft.type({"file:data/secret/1.in": "3 8\n", "file:data/secret/2.in": "8 3\n"})
    assert draft.post("offered-cases").status_code == 409
    result = draft.work("verify")
    (offer,) = result["offers"]
    assert ("warning", "The hidden cases catch 3 of 4 small changes to the reference.") in [
        (each["level"], each["text"]) for each in result["findings"]
    ]
    for _ in range(2):
        assert draft.post("offered-cases").status_code == 200
    assert (draft.read("file:data/secret/mutant-01.in"), offer["answer"]) == (offer["input"], "no\n")
    assert "data/secret/mutant-02.in" not in get(draft.admin, draft.path)["files"]
    result = draft.work("verify")
    assert not result["offers"] and "catch 4 of 4" in result["findings"][-1]["text"]


def test_generated_cases_a_checker_and_the_places_of_findings(server):
    draft, reference = Draft(server), "input()\nprint(max(map(int, input().split())))\n"
    roles = ("reference", "generator", "validator", "checker")
    paths = {role: draft.post("programs", json={"role": role}).json()["name"] for role in roles}
    draft.type({f"file:{paths['reference']}": reference, "file:data/sample/01.in": "2\n1\n"})
    assert draft.work("generate")["findings"][-1]["text"] == "Cases generated: 4."
    assert draft.read("file:data/secret/03-equal.ans") == "5\n"
    assert "case:sample/01" in draft.places_of_error()
    draft.type({"file:data/sample/01.in": "2\n1 4\n", "file:data/secret/03-equal.ans": "6\n"})
    assert draft.places_of_error() == {"reference", "case:secret/03-equal"}
    draft.work("answers?again=true")
    assert draft.read("file:data/sample/01.ans") == "4\n"

    mistake = draft.post("programs", json={"role": "mistake"}).json()["name"]
    draft.type({f"mistake.hint.en:{mistake}": "The largest!"})
    assert draft.places_of_error() == {f"mistake:{mistake}"}
    draft.type({f"file:{mistake}": reference.replace("max", "min")})
    assert (
        draft.work("try", source=reference.replace("max", "min"))["trial"]["hint"]["text"] == "The largest!"
    )
    server.admin.delete(f"{draft.path}/files/{mistake}")
    assert "mistakes" not in draft.read("file:emberjudge.yaml")
    for name, wrong in {"time_limit_ms": "soon", "memory_limit_mb": "0", "function": "f(x"}.items():
        was = draft.read(name)
        draft.type({name: wrong})
        assert (draft.read(name), draft.places_of_error()) == (wrong, {name})
        draft.type({name: was})
    draft.type({"file:problem.yaml": "a: ["})
    assert draft.places_of_error() == {"file:problem.yaml"}


@only_sqlite
def test_a_dropped_file_replaces_the_case_of_its_name_though_the_export_numbered_that(server):
    slug = unique("dozen")
    pairs = {f"{n}.{ending}": f"{n}\n" for n in range(1, 13) for ending in ("in", "out")}
    server.admin.put(f"/admin/problems/{slug}/package", content=zipped(pairs)).raise_for_status()
    draft = Draft(server, slug)
    before = get(server.admin, draft.path)["files"]
    draft.drop({"2.in": b"two", "2.out": b"2"}).raise_for_status()
    after = get(server.admin, draft.path)["files"]
    assert after.keys() == before.keys() and after != before


@only_sqlite
def test_a_function_problem_from_nothing(server):
    draft, slug = Draft(server), unique("total")
    draft.type({"slug": slug, "title.zh": "求和", "function": "def total(x: array，k):"})
    assert draft.read("function") == "total(x: array, k)"
    path = draft.post("programs", json={"role": "reference"}).json()["name"]
    assert draft.read(f"file:{path}").startswith("def total(x, k):")
    source = "def total(x, k):\n    return x.sum() * k\n"
    draft.type({f"file:{path}": source, "file:data/sample/01.in": "[[1, 2], 3]"})
    assert draft.work("publish")["version"] == 1
    assert server.register().get(f"/problems/{slug}").status_code == 404
    assert submit(server.admin, slug, source)["verdict"] == "AC"


@only_sqlite
def test_nothing_that_was_left_blank_goes_live(server):
    draft, slug = Draft(server), unique("blank")
    reference = draft.post("programs", json={"role": "reference"}).json()["name"]
    draft.type({"slug": slug, "title.en": "Sum", f"file:{reference}": "input()"})
    draft.drop({"1.in": b"1 2"}).raise_for_status()
    for action in ("publish", "answers"):
        assert "an empty program would pass" in draft.work(action)["findings"][-1]["text"]
    draft.type({f"file:{reference}": A_PLUS_B})
    draft.work("answers")
    assert draft.drop({"1.in": b"1 2"}).json()["remarks"] == []
    assert "old answer was removed" in draft.drop({"1.in": b"5 6"}).json()["remarks"][0]
    assert draft.work("publish")["version"] == 1
    assert get(server.admin, f"/problems/{slug}")["samples"] == []
    assert submit(server.admin, slug, "print(11)")["score"] == 100

    draft.type({"function": "f(x)", f"file:{reference}": "def f(x): ...", "file:data/secret/1.in": "[1]"})
    assert "an empty function would pass" in draft.work("publish")["findings"][-1]["text"]


def test_function_problem_is_tried_only_in_python(embedded):
    server = embedded.serve(languages='["python", "cpp"]')
    draft = Draft(server, server.add_problem(softmax_problem()))
    menu = server.admin.get(f"{server.url}/fragments{draft.path.removeprefix('/admin')}/parts/try").text
    assert 'value="python"' in menu and 'value="cpp"' not in menu
    started = draft.post("try", json={"source": "int main() {}", "language": "cpp"}).json()
    assert ended(server, f"/admin/jobs/{started['id']}")["error"]["code"] == "language_cannot_run_task"


def test_dropped_files_outlast_sweeps_and_backups_and_go_with_their_draft(installation, tmp_path):
    server = installation.serve_and_judge()
    draft, text = Draft(server), "你好，世界，这是一个测试\n"
    dropped = {"1.in": text.encode("gbk"), "1.out": "3\r\n".encode("utf-16"), "notes.docx": b"\0"}
    assert "notes.docx" in draft.drop(dropped | {"more.zip": zipped({"样例/2.in": "9"})}).json()["remarks"][0]
    assert "not a PNG" in refusal(draft.post("images", content=b"<svg/>"), 422)
    assert "2.in" in refusal(draft.drop({"2.in": b"\0\1\2"}), 422)
    for path in ("../x", "a//b", "/x"):
        assert draft.put(f"file:{path}", "x").status_code == 422
    server.add_problem()
    names = ("secret/1.in", "secret/1.ans", "sample/2.in")
    assert [draft.read(f"file:data/{name}") for name in names] == [text, "3\n", "9\n"]

    def copies_in_backup(name):
        assert installation.run("backup", tmp_path / name).returncode == 0
        with sqlite3.connect(tmp_path / name) as copy:
            (data,) = copy.execute(
                "SELECT count(*) FROM blob_chunks WHERE data = ?", [text.encode()]
            ).fetchone()
            (rows,) = copy.execute("SELECT count(*) FROM draft_files WHERE path LIKE '%/1.in'").fetchone()
        return data, rows

    assert copies_in_backup("before") == (1, 1)
    assert server.admin.delete(draft.path).status_code == 204
    assert copies_in_backup("after") == (0, 0)


@only_sqlite
def test_restoring_makes_a_new_version_and_nothing_more_public(server):
    first = sum_problem(reveal="always", reference=A_PLUS_B)
    first["cases"][1]["sample"] = True
    slug = server.add_problem(first)
    problem = f"/admin/problems/{slug}"
    server.admin.put(problem, json=sum_problem(4, statement="Add.", reveal="never"))
    server.admin.patch(problem, json={"visibility": "hidden", "listed": False})
    second = get(server.admin, f"{problem}/versions/2")
    assert second["changes_judging"]
    assert ["-Print $a + b$.", "+Add."] in [each["lines"][1:] for each in second["changes"]]

    assert server.admin.post(f"{problem}/versions/1/restore?based_on=1").status_code == 409
    assert server.admin.post(f"{problem}/versions/1/restore").json()["version"] == 3
    live = get(server.admin, f"/problems/{slug}")
    assert (live["statement"], live["case_count"], len(live["samples"])) == ("Print $a + b$.", 3, 1)
    assert (live["reveal"], live["visibility"], live["listed"]) == ("never", "hidden", False)
    assert Draft(server, slug).work("publish")["version"] == 3
    assert [each["version"] for each in get(server.admin, f"{problem}/versions", cursor=3)["items"]] == [2, 1]
    assert server.admin.get(f"{problem}/versions/4").status_code == 404


@only_sqlite
def test_upload_asks_before_it_undoes_cases_programs_or_mistakes_that_were_edited_or_restored(server):
    mistakes = [{"name": "product", "source": A_PLUS_B.replace("+", "*"), "hint": "Add."}]
    original = sum_problem(reference=A_PLUS_B, mistakes=mistakes)
    slug = server.add_problem(original)
    path, draft = f"/admin/problems/{slug}", Draft(server, slug)
    draft.type({"time_limit_ms": "1500"})
    draft.work("publish")
    server.add_problem(sum_problem(4, reference=A_PLUS_B + "# newer", mistakes=mistakes), slug)

    def undone_by(problem):
        return refusal(server.admin.put(path, json=problem), 409).split(": ")[1].split(". ")[0]

    server.admin.post(f"{path}/versions/2/restore").raise_for_status()
    assert undone_by(sum_problem(4, reference=A_PLUS_B, mistakes=mistakes)) == "the hidden cases"
    server.add_problem(original, slug)

    draft = Draft(server, slug)
    draft.drop({"99.in": b"8 9\n"}).raise_for_status()
    for file in get(server.admin, draft.path)["files"]:
        if file.startswith("submissions/"):
            name = f"file:{file}"
            draft.type({name: draft.read(name) + "# edited\n"})
    draft.work("publish")
    assert undone_by(original) == "the hidden cases, the solutions, the mistake product"
    pulled = server.admin.get(f"{path}/package").content
    server.admin.put(f"{path}/package?dry_run=true", content=pulled).raise_for_status()
    server.admin.put(f"{path}?overwrite=true", json=original).raise_for_status()
    server.add_problem(sum_problem(5), slug)
