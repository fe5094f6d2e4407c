import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.judge.packages.building import CURRENT, HEADER, LEGACY, PNG, Link, case, zipped
from tests.judge.problems import REJECTING_CHECKER
from tests.problems.packages import PACKAGES, QUIZZES
from tests.support.installation import (
    ENDLESS,
    WRONG,
    current,
    finished,
    get,
    refusal,
    sleepy,
    submit_batch,
    unique,
)
from tests.support.server import A_PLUS_B, ROOT, submit, sum_problem

CHECKER = """import sys
given, answer, feedback = sys.argv[1:4]
off = abs(int(input()) - int(open(answer).read()))
open(feedback + "teammessage.txt", "w").write(f"off by {off}")
sys.exit(42 if off <= 1 else 43)
"""


def put(server, slug, problem, **params):
    return server.admin.put(f"/admin/problems/{slug}", json=problem, params=params)


def upload(server, slug, files, **params):
    content = files if isinstance(files, bytes) else zipped(files)
    return server.admin.put(f"/admin/problems/{slug}/package", content=content, params=params)


def report_of(response):
    assert response.is_success, response.text
    return response.json()["report"]


@pytest.mark.parametrize("name", PACKAGES)
def test_built_in_problem_is_public_in_both_languages(server, name):
    english, chinese = (get(server.client(), f"/problems/{name}", lang=lang) for lang in ("en", "zh"))
    for text in ("title", "statement", "editorial", "pitfalls", "starter"):
        assert "" != english[text] != chinese[text] != ""
    assert all(sample["input"] and sample["answer"] for sample in english["samples"])
    assert english["reference"] and english["tags"] and english["difficulty"]
    by_browser = server.client().get(f"/problems/{name}", headers={"Accept-Language": "zh-CN,en;q=0.5"})
    assert by_browser.json()["title"] == chinese["title"]


def test_built_in_quizzes_are_public_in_both_languages(server):
    client = server.client()
    for name in QUIZZES:
        english, chinese = (get(client, f"/problems/{name}", lang=lang)["questions"] for lang in ("en", "zh"))
        assert english != chinese and all(each["topic"] and "answer" not in each for each in english)


def test_problems_are_searched_and_paged(server):
    tag, stranger = unique("tag"), server.client()
    slugs = sorted(server.add_problem(sum_problem(tags=[tag])) for _ in range(3))
    first = get(stranger, "/problems", q=tag.upper(), limit=2)
    second = get(stranger, "/problems", q=tag, limit=2, cursor=first["next"])
    assert [item["slug"] for item in first["items"] + second["items"]] == slugs
    assert second["next"] is None
    for missing in ("nope", "a%00b"):
        assert "no problem" in refusal(stranger.get(f"/problems/{missing}"), 404)


@pytest.mark.parametrize(
    ("reveal", "before", "after"), [("always", True, True), ("solved", False, True), ("never", False, False)]
)
def test_editorial_and_reference_show_as_reveal_allows(server, user, reveal, before, after):
    slug = server.add_problem(sum_problem(reveal=reveal, reference=A_PLUS_B, editorial="Add them."))

    def is_shown(client):
        problem = get(client, f"/problems/{slug}")
        assert (problem["editorial"], problem["reference"]) in (("Add them.", A_PLUS_B), (None, None))
        return problem["editorial"] is not None

    submit(user, slug, WRONG)
    assert is_shown(user) is before
    submit(user, slug, A_PLUS_B)
    assert [is_shown(each) for each in (user, server.client(), server.admin)] == [after, before, True]


def test_statistics_count_everyone_and_solved_only_oneself(server, user):
    slug, other = server.add_problem(), server.register()
    submit_batch(user, slug, [A_PLUS_B, WRONG, "def ("], wait=60)
    submit(other, slug, WRONG)
    for client, solved in ((user, True), (other, False), (server.client(), None)):
        for problem in (get(client, f"/problems/{slug}"), *get(client, "/problems", q=slug)["items"]):
            assert problem["stats"] == {"submissions": 4, "accepted": 1, "pass_rate": 0.25}
            assert problem["solved"] is solved


def test_only_a_change_makes_a_new_version(server, user):
    slug = unique("versions")
    problem = sum_problem(reference=A_PLUS_B) | {"cases": [{"input": "20 22\n", "sample": True}]}
    answers = [put(server, slug, problem) for _ in range(2)]
    old = submit(user, slug, A_PLUS_B)
    answers.append(put(server, slug, problem | {"title": "Another"}))
    assert [(each.status_code, each.json()["version"], each.json()["changed"]) for each in answers] == [
        *((201, 1, True), (200, 1, False), (200, 2, True))
    ]
    assert get(user, f"/problems/{slug}")["samples"][0]["answer"] == "42\n"
    assert (current(user, old)["problem_version"], submit(user, slug, WRONG)["problem_version"]) == (1, 2)


def test_dry_run_verifies_and_publishes_nothing(server, slug):
    new = unique("dry")
    for response in (
        put(server, new, sum_problem(reference=A_PLUS_B), dry_run=True),
        upload(server, slug, CURRENT, dry_run=True),
    ):
        assert report_of(response)["verified"]
        assert (response.status_code, response.json()["published"]) == (200, False)
    assert server.admin.get(f"/problems/{new}").status_code == 404
    assert get(server.admin, f"/problems/{slug}")["version"] == 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"reference": "print(3)"}, "gets WA on secret/1: line 1, token 1: expected '5', got '3'"),
        ({"reference": "1 / 0"}, "gets RE on sample/1: ZeroDivisionError"),
        ({"reference": "def ("}, "does not compile"),
        ({"reference": ENDLESS, "time_limit_ms": 50}, "too slow for the limit of 50 ms"),
        ({"validator": "assert input() != '3 4', 'no'\nexit(42)"}, "secret/2: the input is invalid"),
        ({"mistakes": [{"name": "none", "source": A_PLUS_B, "hint": "h"}]}, "mistake none should fail"),
        ({"checker": "1 / 0"}, "the checker ended with exit code 1"),
        ({"checker": "exit(43)", "reference": A_PLUS_B}, "gets WA on sample/1"),
        ({"cases": [{"input": "1 2"}]}, "no answer"),
        ({"cases": []}, "cases: "),
        ({"title": ""}, "title: must not be empty"),
        ({"time_limit": 1}, "time_limit: "),
    ],
)
def test_refused_problem_names_the_cause_and_leaves_the_live_version(server, slug, changes, cause):
    assert cause in refusal(put(server, slug, sum_problem() | changes), 422)
    assert get(server.admin, f"/problems/{slug}")["version"] == 1


def test_custom_checker_judges_and_an_output_that_breaks_it_is_wrong(server, user):
    slug = server.add_problem(sum_problem(checker=CHECKER, reference=A_PLUS_B))
    near, far, crash = submit_batch(user, slug, [A_PLUS_B.replace("+", "+ 1 +"), WRONG, "print('x')"], 60)
    assert [each["verdict"] for each in (near, far, crash)] == ["AC", "WA", "WA"]
    assert [case.get("message") for case in far["cases"]] == ["off by 3", None, None]
    assert get(user, f"/problems/{slug}")["stats"]["submissions"] == 3


def test_tolerance_and_groups_decide_the_score(server, user):
    cases = [{"input": f"{n} 0", "answer": str(n), "group": "ab"[n // 3]} for n in (1, 2, 3, 4)]
    slug = server.add_problem(sum_problem(float_tolerance=1e-3) | {"cases": cases})
    sources = [A_PLUS_B.replace("b)", f"{error})") for error in ("1e-4", "(a == 4)", "float('nan')")]
    assert [each["score"] for each in submit_batch(user, slug, sources, wait=60)] == [100, 50, 0]


@pytest.mark.parametrize(
    ("files", "params", "time_limit_ms", "said"),
    [
        (CURRENT, {}, 1500, "verified: accepted/sum.py passes all 2 cases"),
        (CURRENT, {"time_limit_ms": 700}, 700, "time limit: 700 ms"),
        (LEGACY, {}, 1000, "derived from the slowest run"),
        (CURRENT | {"data/secret/1.ans": None}, {}, 1500, "1 of the answers were made by"),
        (CURRENT | {"submissions/accepted/sum.py": None}, {}, 1500, "unverified: there is no solution"),
        (CURRENT | {"submissions/accepted/sum.py": ENDLESS}, {"time_limit_ms": 50}, 50, "timed on PyPy"),
        ({"题/1.IN": "1 2\r\n", "题/1.out": "3".encode("utf-16")}, {}, 3000, "read as plain"),
    ],
    ids=["icpc", "parameter", "derived", "no answer", "no solution", "slow jury", "plain"],
)
def test_package_is_published_with_a_report(server, user, files, params, time_limit_ms, said):
    slug = unique("package")
    report = report_of(upload(server, slug, files, **params))
    assert said in "\n".join([report["summary"], *report["notes"], *report["warnings"]])
    assert get(user, f"/problems/{slug}")["time_limit_ms"] == report["time_limit_ms"] == time_limit_ms
    assert submit(user, slug, A_PLUS_B)["verdict"] == "AC"
    assert upload(server, slug, files, **params).json()["changed"] is False


def test_why_an_own_input_is_refused_is_in_the_callers_locale(server, user):
    body = {"source": A_PLUS_B, "stdin": "x", "problem": server.add_problem(sum_problem(reference=A_PLUS_B))}
    assert user.post("/runs?lang=zh", json=body).json()["input_error"] == "参考代码在这个输入上无法正常运行"


def test_only_admins_read_what_a_checker_tells_the_jury(server, user):
    slug = server.add_problem(sum_problem(checker=REJECTING_CHECKER))
    submission = submit(user, slug, A_PLUS_B)
    assert (submission["verdict"], "wanted" in str(submission)) == ("WA", False)
    cases = get(server.admin, f"/submissions/{submission['id']}")["cases"]
    assert cases[1]["staff_message"].startswith("wanted 5\n")


def test_a_report_is_in_the_callers_locale(server):
    report = report_of(upload(server, unique("zh"), LEGACY, dry_run=True, lang="zh"))
    assert report["summary"] == "已验证：accepted/sum.py 通过了全部 2 个测试点"
    assert report["notes"][0] == "读取格式：icpc-legacy"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (b"", "empty"),
        (b"Rar!\x1a\x07\x01\0" + bytes(100), "RAR"),
        (zipped(CURRENT)[:-40], "truncated"),
        (CURRENT | {"../outside": "x"}, "../outside"),
        (CURRENT | {"data/secret/1.in": Link("../../../outside")}, "data/secret/1.in"),
        (CURRENT | {"problem.yaml": HEADER + "type: interactive\n"}, "interactive"),
        (CURRENT | {"submissions/accepted/sum.py": WRONG}, "accepted/sum.py gets WA on sample/1"),
        (CURRENT | case("secret/2", "1 1\n", "3\n"), "secret/2"),
    ],
    ids=[
        "empty",
        "rar",
        "truncated",
        "path",
        "link",
        "interactive",
        "wrong",
        "wrong answer file",
    ],
)
def test_refused_package_names_the_cause_and_leaves_nothing(server, slug, files, cause):
    assert cause in refusal(upload(server, slug, files), 422)
    assert get(server.admin, f"/problems/{slug}")["version"] == 1
    assert not list((server.data_dir / "scratch").iterdir())


def test_statements_image_is_served(server):
    slug = unique("image")
    files = CURRENT | {"statement/problem.en.md": "![a](a.png)", "statement/a.png": PNG}
    report_of(upload(server, slug, files))
    image = server.client().get(f"/problems/{slug}/images/a.png")
    assert (image.content, image.headers["content-type"]) == (PNG, "image/png")
    assert server.client().get(f"/problems/{slug}/images/data/secret/1.in").status_code == 404


def test_editorials_image_is_hidden_however_the_statement_spells_its_name(server, user):
    slug = unique("image")
    files = CURRENT | {
        "statement/problem.en.md": "![](fig1.png), unlike 1.png and `![](1.png)`",
        "statement/fig1.png": PNG,
        "solution/solution.en.md": "![](1.png)",
        "solution/1.png": PNG,
    }
    report_of(upload(server, slug, files))

    def statuses():
        return [user.get(f"/problems/{slug}/images/{name}").status_code for name in ("fig1.png", "1.png")]

    assert statuses() == [200, 404]
    submit(user, slug, A_PLUS_B)
    assert statuses() == [200, 200]


def test_export_then_import_gives_the_same_judging(server, user):
    cases = [{"input": f"{n} 1", "group": "ab"[n // 3], "sample": n == 0} for n in range(5)]
    slug = server.add_problem(sum_problem(reference=A_PLUS_B, checker=CHECKER) | {"cases": cases})
    package, copy = server.admin.get(f"/admin/problems/{slug}/package").content, unique("copy")
    assert upload(server, copy, package).status_code == 201

    def judging(problem):
        result = submit(user, problem, "print(2)")
        return result["score"], [(each["name"], each["group"], each["verdict"]) for each in result["cases"]]

    assert judging(slug) == judging(copy)
    assert judging(copy)[0] == 50
    assert upload(server, slug, package).json()["version"] == 1


def test_revising_texts_keeps_the_other_languages_and_the_judging(server, user):
    slug = server.add_problem(sum_problem(title={"en": "Sum", "zh": "和"}))
    revised = server.admin.patch(f"/admin/problems/{slug}", json={"title": {"en": "Total"}, "tags": ["new"]})
    assert revised.json() == {
        "slug": slug,
        "version": 2,
        "changes": ["Added the tags.", "Changed the title (English)."],
    }
    assert [get(user, f"/problems/{slug}", lang=lang)["title"] for lang in ("en", "zh")] == ["Total", "和"]
    assert submit(user, slug, A_PLUS_B)["verdict"] == "AC"


def test_revising_clears_a_difficulty_only_when_asked(server, user):
    slug = server.add_problem(sum_problem(difficulty="hard"))
    for change, expected in (({"tags": ["a", "a"]}, "hard"), ({"difficulty": None}, None)):
        server.admin.patch(f"/admin/problems/{slug}", json=change).raise_for_status()
        (listed,) = get(user, "/problems", q=slug)["items"]
        assert (listed["difficulty"], listed["tags"]) == (expected, ["a"])
    assert (listed["statement"], listed["samples"][0]["input"]) == ("Print $a + b$.", "1 2\n")


def test_edits_at_once_are_either_kept_or_refused(server, user):
    slug, languages = server.add_problem(), ["de", "es", "fr", "it", "ja", "ko", "sv", "zh"]

    def edit(language):
        return server.admin.patch(f"/admin/problems/{slug}", json={"title": {language: language}}).status_code

    with ThreadPoolExecutor(len(languages)) as threads:
        statuses = list(threads.map(edit, languages))
    assert 200 in statuses
    for language, status in zip(languages, statuses, strict=True):
        is_kept = get(user, f"/problems/{slug}", lang=language)["title"] == language
        assert (status, is_kept) in ((200, True), (409, False))


def test_new_package_with_no_time_limit_and_no_solution_needs_one_given(server):
    files = LEGACY | {"submissions/accepted/sum.py": None}
    assert "give a time limit" in refusal(upload(server, "no-time-limit", files), 422)


def test_deleting_unlists_a_problem_and_keeps_its_submissions(server, user):
    slug = server.add_problem()
    kept = submit(user, slug, WRONG)
    assert [server.admin.delete(f"/admin/problems/{slug}").status_code for _ in range(2)] == [204, 404]
    assert get(user, "/problems", q=slug)["items"] == []
    assert user.get(f"/problems/{slug}").status_code == 404
    assert user.post("/submissions", json={"problem": slug, "source": WRONG}).status_code == 404
    assert current(user, kept) == kept
    server.admin.patch(f"/admin/problems/{slug}", json={"listed": True}).raise_for_status()
    assert get(user, f"/problems/{slug}")["stats"]["submissions"] == 1


def test_rejudge_runs_behind_fresh_submissions_and_reads_as_not_done(server, user):
    slug = server.add_problem(sum_problem() | {"cases": [{"input": "1 2", "answer": "4"}]})
    slow_on_new_data = A_PLUS_B + "import time; time.sleep(0.15 * (a == 2))"
    # The first two take longer, since the grade is settled as soon as one is accepted.
    slower = slow_on_new_data.replace("0.15", "0.8")
    old = submit_batch(user, slug, [slower] * 2 + [slow_on_new_data] * 18, wait=60)
    assert {each["verdict"] for each in old} == {"WA"}
    server.add_problem(sum_problem(cases=2), slug)

    response = server.admin.post(f"/admin/problems/{slug}/rejudge")
    assert (response.status_code, response.json()) == (202, {"count": 20})
    assert "rejudge" in refusal(server.admin.get("/admin/grades", params={"problem": slug}), 409)
    fresh, waiting = submit(user, slug, WRONG), current(user, old[-1])
    assert (waiting["status"], waiting["verdict"], waiting["cases"]) == ("queued", None, [])

    assert {(finished(user, each)["verdict"], current(user, each)["problem_version"]) for each in old} == {
        ("AC", 2)
    }
    assert current(user, fresh) == fresh
    assert get(user, f"/problems/{slug}")["stats"].items() >= {"submissions": 21, "accepted": 20}.items()


def test_rejudging_in_the_middle_of_judging_counts_each_submission_once(server, user):
    slug = server.add_problem(sum_problem(cases=1))
    batch = submit_batch(user, slug, [sleepy(0.01)] * 30)
    for each in batch[:15:3]:
        finished(user, each)
        assert server.admin.post(f"/admin/problems/{slug}/rejudge").json() == {"count": 30}
    assert {finished(user, each)["verdict"] for each in batch} == {"AC"}
    assert get(user, f"/problems/{slug}")["stats"]["submissions"] == 30


def test_changed_built_in_is_reloaded_but_never_over_an_admins_choice(embedded, tmp_path, monkeypatch):
    release = tmp_path / "release"
    for folder in ("app", "alembic"):
        shutil.copytree(ROOT / folder, release / folder)
    monkeypatch.setenv("PYTHONPATH", str(release))
    names = ["changed", "edited", "removed", "same"]
    for name in names:
        shutil.copytree(ROOT / "judge/authoring/examples/integer", release / "problems" / name)
    server = embedded.serve(slots=1, first_start=True)
    server.add_problem(sum_problem(statement="Ours.", editorial="Add."), "edited")
    server.add_problem(sum_problem(statement="Ours."), "taken")
    server.admin.delete("/admin/problems/removed")
    server.stop()
    for name in ("added", "taken"):
        shutil.copytree(release / "problems/same", release / "problems" / name)
    (release / "problems/paths.yaml").write_text(
        "papers: []\n"
        "paths: [{slug: a, title: {}, description: {}, problems: [taken, edited, removed, added]}]"
    )
    for name in names[:3]:
        (release / "problems" / name / "statement/problem.en.md").write_text("Newer.")
    server.start()
    listed = {each["slug"]: each["version"] for each in get(server.admin, "/problems")["items"]}
    assert listed == {"added": 1, "changed": 2, "edited": 2, "same": 1, "taken": 1}
    assert get(server.admin, "/paths")["items"][0]["problems"] == ["edited", "added"]
    assert get(server.admin, "/problems/taken")["statement"] == "Ours."
    assert [get(server.admin, f"/problems/{name}")["statement"] for name in names[:2]] == ["Newer.", "Ours."]
