"""What an upload replaces, what it keeps, and what it may not undo."""

from io import BytesIO
from zipfile import ZipFile

from tests.judge.packages.building import zipped
from tests.support.installation import refusal, unique
from tests.support.server import A_PLUS_B, run_command, submit, sum_problem

CASES = {"1.in": "5 6\n", "1.out": "11\n"}
KEPT = ("title", "statement", "editorial", "tags", "difficulty", "time_limit_ms", "memory_limit_mb", "reveal")
PNG = b"\x89PNG\r\n\x1a\n"


def read(server, slug, lang="en"):
    return server.admin.get(f"/problems/{slug}", params={"lang": lang}).json()


def patch(server, slug, **change):
    return server.admin.patch(f"/admin/problems/{slug}", json=change)


def upload(server, slug, files, **params):
    return server.admin.put(f"/admin/problems/{slug}/package", content=zipped(files), params=params)


def test_whole_package_replaces_the_judging_and_keeps_the_rest(server):
    files = {"problem.yaml": "", "data/secret/1.in": "5 6\n", "data/secret/1.ans": "11\n"}
    given = sum_problem(time_limit_ms=1500, memory_limit_mb=100, reference=A_PLUS_B, float_tolerance=0.5)
    slug = server.add_problem(given | {"editorial": "Add.", "tags": ["sums"], "difficulty": "easy"})
    patch(server, slug, reveal="never", statement={"zh": "求和"}).raise_for_status()
    before = read(server, slug, "zh")
    report = upload(server, slug, files).raise_for_status().json()["report"]
    after = read(server, slug, "zh")
    assert [after[field] for field in KEPT] == [before[field] for field in KEPT]
    assert (after["case_count"], after["reference"], after["comparison"]["absolute_tolerance"]) == (
        1,
        None,
        None,
    )
    assert report["time_limit_ms"] == 1500
    assert not [
        line for line in report["notes"] + report["warnings"] if "no statement" in line or "3000" in line
    ]
    assert report["changes"] == [
        "Changed how outputs are compared from “word by word, absolute error up to 0.5, "
        "relative error up to 0.5” to “word by word, ignoring case”.",
        "Changed the samples: 0 added, 1 removed, 0 altered, 0 in all.",
        "Changed the hidden cases: 1 added, 2 removed, 0 altered, 1 in all.",
        "Removed the solutions.",
        "A program may now get another verdict or score.",
    ]
    again = upload(server, slug, files).json()
    assert (again["changed"], again["report"]["changes"]) == (False, [])


def pairs(*cases, folder=""):
    return {
        f"{folder}{number}.{ending}": text
        for number, (a, b) in enumerate(cases, 1)
        for ending, text in (("in", f"{a} {b}\n"), ("out", f"{a + b}\n"))
    }


def test_cases_alone_replace_the_cases_alone(server, user):
    mistakes = [{"name": "product", "source": A_PLUS_B.replace("+", "*"), "hint": "Add."}]
    slug = server.add_problem(sum_problem(reference=A_PLUS_B, float_tolerance=0.5, mistakes=mistakes))
    before = read(server, slug)
    for same in (pairs((2, 3), (3, 4)), pairs((1, 2), (2, 3), (3, 4))):
        assert upload(server, slug, same).json()["changed"] is False

    report = upload(server, slug, pairs((3, 4), (5, 6), (7, 8))).json()["report"]
    assert report["changes"][0] == "Changed the hidden cases: 2 added, 1 removed, 0 altered, 3 in all."
    assert report["verified"] and any("the samples, how outputs" in note for note in report["notes"])
    assert read(server, slug) == before | {"version": 2, "case_count": 4}
    assert submit(user, slug, A_PLUS_B.replace("a + b", "a + b + 0.25"))["score"] == 100
    assert submit(user, slug, mistakes[0]["source"])["mistake"] == "product"
    assert upload(server, slug, {"1.in": "5 6", "1.out": "99"}).status_code == 422

    upload(server, slug, pairs((8, 9), folder="sample")).raise_for_status()
    shown = read(server, slug)
    assert ([each["input"] for each in shown["samples"]], shown["case_count"]) == (["8 9\n"], 4)


def test_counterexample_that_becomes_a_hidden_case_is_no_longer_shown(server):
    slug, pool = unique("pool"), '{"input": "5 6\\n", "answer": "11"}\n{"input": "7 8\\n", "answer": "15"}\n'
    files = {
        "problem.yaml": "",
        "data/secret/1.in": "1 1",
        "data/secret/1.ans": "2",
        "tutor/pool.jsonl": pool,
    }
    upload(server, slug, files, time_limit_ms=1000).raise_for_status()
    upload(server, slug, CASES).raise_for_status()
    pulled = ZipFile(BytesIO(server.admin.get(f"/admin/problems/{slug}/package").content))
    kept = pulled.read(f"{slug}/tutor/pool.jsonl")
    assert b"7 8" in kept and b"5 6" not in kept


def test_cases_alone_stay_in_their_groups(server, user):
    cases = [{"input": "1 2", "group": "small"}, {"input": "30 40", "group": "large"}]
    slug = server.add_problem(sum_problem(reference=A_PLUS_B) | {"cases": cases})
    upload(server, slug, pairs((30, 40), (1, 2))).raise_for_status()
    assert submit(user, slug, "print(3)")["score"] == 50
    assert "small, large" in refusal(upload(server, slug, pairs((30, 40), (1, 2), (5, 5))), 422)
    files = pairs((1, 2), (2, 1), folder="small/") | pairs((50, 50), folder="large/")
    upload(server, slug, files).raise_for_status()
    assert (submit(user, slug, "print(3)")["score"], read(server, slug)["case_count"]) == (50, 3)


def test_case_that_groups_share_stays_in_all_of_them(server, user):
    inputs = [("1 2", "small"), ("1 2", "large"), ("30 40", "large"), ("50 60", "large")]
    cases = [{"input": text, "group": group} for text, group in inputs]
    slug = server.add_problem(sum_problem(reference=A_PLUS_B) | {"cases": cases})
    assert upload(server, slug, pairs((50, 60), (30, 40), (1, 2))).json()["changed"] is False
    changes = upload(server, slug, pairs((1, 2), (1, 2), (30, 40))).json()["report"]["changes"]
    assert changes[0] == "Changed the hidden cases: 0 added, 1 removed, 0 altered, 3 in all."
    assert [submit(user, slug, f"print({n})")["score"] for n in (3, 70)] == [50, 0]


def test_derived_time_limit_is_derived_again_until_someone_chooses_one(server):
    slug = unique("derived")

    def limit_ms(resolution):
        manifest = f"problem_format_version: 2025-09\nlimits: {{time_resolution: {resolution}}}"
        files = {"problem.yaml": manifest, "data/secret/1.in": "5 6", "submissions/accepted/a.py": A_PLUS_B}
        return upload(server, slug, files).json()["report"]["time_limit_ms"]

    assert limit_ms(5) == 5000
    pulled = server.admin.get(f"/admin/problems/{slug}/package").content
    assert server.admin.put(f"/admin/problems/{slug}/package", content=pulled).json()["changed"] is False
    assert limit_ms(6) == 6000
    assert patch(server, slug, time_limit_ms=1500).json()["changes"][0] == (
        "Changed the time limit from “6000 ms” to “1500 ms”."
    )
    assert limit_ms(7) == 1500


def test_upload_that_would_undo_edits_names_them_until_it_may_overwrite(server):
    slug = server.add_problem(stating := sum_problem(reveal="always"))
    path = f"/admin/problems/{slug}"
    patch(server, slug, reveal="never", statement={"und": "Mended.", "zh": "求和"}).raise_for_status()
    upload(server, slug, CASES).raise_for_status()
    refused = server.admin.put(path, json=stating)
    assert refused.status_code == 409
    assert "the statement, when to reveal the solution." in refused.json()["detail"]
    assert read(server, slug)["case_count"] == 2

    server.admin.put(f"{path}?overwrite=true", json=stating).raise_for_status()
    assert (read(server, slug)["reveal"], read(server, slug, "zh")["statement"]) == ("always", "求和")
    assert server.admin.put(path, json=stating | {"statement": "Newer."}).status_code == 200


def test_kept_limits_are_the_ones_that_verify(server):
    slug = server.add_problem(sum_problem(time_limit_ms=100))
    slow = "import time\nwhile time.process_time() < 0.4: pass\n" + A_PLUS_B
    assert upload(server, slug, CASES | {"reference.py": slow}).status_code == 422
    patch(server, slug, time_limit_ms=5000).raise_for_status()
    assert upload(server, slug, CASES | {"reference.py": slow}).status_code == 200
    assert patch(server, slug, time_limit_ms=100).status_code == 422
    assert read(server, slug)["time_limit_ms"] == 5000


def test_text_for_any_locale_replaces_uploaded_ones_and_reaches_those_without_their_own(server):
    slug = server.add_problem(sum_problem(statement={"en": "Old.", "zh": "旧"}))
    server.add_problem(sum_problem(statement="新"), slug)
    patch(server, slug, statement={"en": "New."})
    patch(server, slug, statement={"und": "更新"})
    assert [read(server, slug, lang)["statement"] for lang in ("en", "zh")] == ["New.", "更新"]


def test_patch_removes_what_uploads_keep(server):
    given = sum_problem(
        title={"en": "Sum", "zh": "和"}, editorial="Add.", starter="#", tags=["a"], difficulty="easy"
    )
    slug = server.add_problem(given)
    patch(server, slug, title={"zh": ""}, editorial=None, starter={"und": None}, tags=[], difficulty=None)
    shown = read(server, slug, "zh")
    assert [shown[key] for key in ("title", "editorial", "starter", "tags", "difficulty")] == [
        "Sum",
        None,
        "",
        [],
        None,
    ]
    assert patch(server, slug, title={"en": ""}).json()["code"] == "last_title"


def test_edit_of_an_older_version_is_a_conflict(server):
    slug = server.add_problem()
    patch(server, slug, based_on=1, reveal="never").raise_for_status()
    refused = patch(server, slug, based_on=1, reveal="solved")
    assert (refused.status_code, read(server, slug)["reveal"]) == (409, "never")
    assert "when to reveal" in refused.json()["detail"]


def test_kept_texts_keep_their_images_and_an_editorials_stays_private(server, user):
    slug = server.add_problem()
    package = {"problem.yaml": "name: Sum", "data/secret/1.in": "1", "data/secret/1.ans": "1"}
    package |= {"statement/problem.en.md": "![](a.png)", "statement/a.png": PNG}
    package |= {"solution/solution.en.md": "![](b.png)", "solution/b.png": PNG + b"secret"}
    upload(server, slug, package).raise_for_status()
    upload(server, slug, CASES).raise_for_status()
    assert server.admin.get(f"/problems/{slug}/images/b.png").status_code == 200
    server.add_problem(sum_problem(statement="![](a.png) ![](b.png)"), slug)
    assert [user.get(f"/problems/{slug}/images/{name}.png").status_code for name in "ab"] == [200, 404]


def test_another_problem_under_the_same_slug_shows_its_solution_to_no_earlier_solver(server, user):
    slug = server.add_problem(sum_problem(reference=A_PLUS_B))
    submit(user, slug, A_PLUS_B)
    server.add_problem(sum_problem(cases=4, reference=A_PLUS_B), slug)
    assert user.get(f"/problems/{slug}").json()["reference"] == A_PLUS_B
    server.add_problem({"title": "Echo", "cases": [{"input": "a"}], "reference": "print(input())"}, slug)
    shown = user.get(f"/problems/{slug}").json()
    assert (shown["solved"], shown["reference"]) == (False, None)


def test_admin_sees_tries_edits_and_lists_an_unlisted_problem(server, user):
    slug = server.add_problem()
    server.admin.delete(f"/admin/problems/{slug}").raise_for_status()
    [row] = server.admin.get("/admin/problems", params={"q": slug}).json()["items"]
    assert row["listed"] is False
    assert submit(server.admin, slug, A_PLUS_B)["verdict"] == "AC"
    patch(server, slug, tags=["quiet"]).raise_for_status()
    assert user.get(f"/problems/{slug}").status_code == 404
    assert patch(server, slug, listed=True).json()["version"] == 2
    assert user.get(f"/problems/{slug}").json()["tags"] == ["quiet"]


def test_push_asks_before_undoing_edits_and_offers_the_rejudge(server, user, tmp_path):
    slug = server.add_problem()
    id = submit(user, slug, "print(3 if input() == '1 2' else 11)")["id"]
    patch(server, slug, statement={"und": "Mended."})
    (package := tmp_path / f"{slug}.zip").write_bytes(zipped(CASES | {"statement.md": "Add."}))

    def push(*flags):
        done = run_command(
            "problem", "push", package, *flags, url=server.url, token=server.settings["admin_token"]
        )
        return done.returncode, " ".join((done.stdout + done.stderr).split())

    status, said = push()
    assert status == 1 and "the statement" in said and "--overwrite" in said
    assert "need a rejudge: 1" in push("--overwrite")[1]
    assert "rejudged: 1" in push("--rejudge")[1]
    assert user.get(f"/submissions/{id}").json()["verdict"] == "AC"
