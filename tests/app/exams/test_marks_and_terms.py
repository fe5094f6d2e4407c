"""Marks by hand, and a class's sheet for the term."""

from tests.app.exams.test_exams import HALF, PRODUCT, hidden
from tests.support.classes import Class, sheet_of
from tests.support.exams import add_exam, change_exam, close_exam, in_minutes, name_of, totals
from tests.support.installation import get, unique
from tests.support.server import A_PLUS_B, submit, sum_problem, wait_until


def test_a_mark_replaces_the_judges_everywhere_and_survives_a_rejudge(server):
    room = Class.make(server)
    problem, ada, absent, assistant = room.add_problem(), room.add(), room.add(), room.add(role="assistant")
    exam = room.add_exam({problem: 40}, feedback="samples")
    submit(ada, problem, HALF, exam=exam)

    def mark(pupil, **given):
        return assistant.put(f"/admin/exams/{exam}/marks/{name_of(pupil)}/{problem}", json=given)

    def standing():
        return get(ada, f"/exams/{exam}")["problems"][0]

    assert [mark(ada, points=each).status_code for each in (41, -1, 33)] == [422, 422, 200]
    mark(ada, points=12.5, comment="It only <b>guesses</b>.").raise_for_status()
    mark(absent, points=4).raise_for_status()
    assert (standing()["earned"], standing()["mark"]) == (None, None)
    close_exam(server, exam)
    assert standing()["earned"] == get(ada, f"/exams/{exam}/review")["total"] == 12.5
    assert (
        standing()["mark"].items()
        >= {"comment": "It only <b>guesses</b>.", "marked_by": name_of(assistant)}.items()
    )

    room.add_problem(problem, cases=2)
    assert totals(server, exam) == {
        name_of(ada): 12.5,
        name_of(absent): 4,
    }  # it need not wait for the rejudge
    room.teacher.post(f"/admin/exams/{exam}/rejudge").raise_for_status()
    wait_until(lambda: not standing()["pending"])
    assert room.sheet()[name_of(ada)] == {"name": "", exam: "12.5", "total": "31.25"}
    mark(ada, comment="Right after all.").raise_for_status()
    change_exam(server, exam, problems=[{"problem": problem, "points": 80}])
    assert totals(server, exam) == {name_of(ada): 80, name_of(absent): 8}


def test_a_terms_sheet_weighs_the_exams_that_each_pupil_had(server):
    room = Class.make(server, unique("2027/28 一班"))
    problem = room.add_problem(
        title="求和", mistakes=[{"name": "product", "source": PRODUCT, "hint": "Add."}]
    )
    ada, leaver = room.enrol(name="=Ada"), room.add()
    first = room.add_exam({problem: 20}, title="作业", opens_at=in_minutes(-90))
    for source in PRODUCT, HALF:
        submit(ada, problem, source, exam=first)
    close_exam(server, first)
    room.teacher.delete(f"{room.path}/members/{name_of(leaver)}").raise_for_status()
    newcomer, second_problem = room.add(), room.add_problem()
    second = room.add_exam({second_problem: 50}, weight=3, feedback="samples", opens_at=in_minutes(0))
    coming = room.add_exam([second_problem], opens_at=in_minutes(30))
    submit(ada, second_problem, A_PLUS_B, exam=second)

    assert room.sheet() == {
        name_of(ada): {"name": "'=Ada", first: "10", second: "50", coming: "", "total": "87.5"},
        name_of(leaver): {"name": "", first: "0", second: "", coming: "", "total": "0"},
        name_of(newcomer): {"name": "", first: "", second: "0", coming: "", "total": "0"},
    }
    term = get(room.teacher, f"{room.path}/term")
    assert [(each["mean"], each["not_begun"]) for each in term["exams"]] == [
        (25, [name_of(leaver)]),
        (50, [name_of(newcomer)]),
        (None, []),
    ]
    (mistake,) = get(room.teacher, f"{room.path}/mistakes")["items"]
    assert (mistake["title"], mistake["hint"], mistake["users"]) == ("求和", "Add.", 1)

    def own_row():
        ((row,),) = [each["items"] for each in get(ada, "/classes")["items"]]
        return row["points"], row["total"]

    assert own_row() == ({first: 10, second: None}, None)
    change_exam(server, second, feedback="score")
    assert own_row() == ({first: 10, second: 50}, 87.5)

    titled = {"titles": True, "lang": "zh"}
    row = sheet_of(room.teacher, f"/admin/exams/{first}/grades", **titled)[name_of(ada)]
    assert row == {"姓名": "'=Ada", "班级": room.name, "求和 (20)": "10", "总分": "10"}
    saved_as = room.teacher.get(f"{room.path}/grades", params=titled).headers["content-disposition"]
    assert "filename*=utf-8''2027-28%20%E4%B8%80" in saved_as


def test_queued_work_is_no_settled_zero_and_the_sources_wait_for_it(embedded):
    server = embedded.serve(slots=1)
    problem, practice, ada = hidden(server), server.add_problem(), server.register("ada")
    exam = add_exam(server, [problem], [ada])
    slow = server.add_problem(sum_problem(time_limit_ms=20_000))
    blocker = submit(ada, slow, "import time; time.sleep(50)", wait=0)
    submit(ada, problem, f"import time; time.sleep(0.3)\n{A_PLUS_B}", wait=0, exam=exam)
    assert server.admin.get(f"/admin/exams/{exam}/sources").json()["code"] == "grades_pending"

    server.admin.patch("/admin/users/ada", json={"disabled": True}).raise_for_status()
    assert get(server.admin, f"/submissions/{blocker['id']}")["verdict"] == "SK"
    assert server.admin.get("/admin/grades", params={"problem": slow}).json()["code"] == "grades_judge_errors"
    wait_until(lambda: server.admin.get(f"/admin/exams/{exam}/sources").is_success)
    assert totals(server, exam) == {"ada": 100}

    learner = server.register()
    mock = learner.post("/mocks", json={"problems": [{"problem": practice}]}).json()["slug"]
    submit(learner, practice, A_PLUS_B, exam=mock)
    learner.post(f"/mocks/{mock}/finish").raise_for_status()
    server.admin.delete(f"/admin/problems/{practice}").raise_for_status()
    review = get(learner, f"/exams/{mock}/review")
    assert (review["total"], review["points"], review["problems"][0]["title"]) == (100, 100, "Sum")
