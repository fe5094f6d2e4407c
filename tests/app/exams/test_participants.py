"""Who sits an exam, while accounts and classes change around it."""

from datetime import UTC, datetime

from tests.app.exams.test_exams import HALF, attempt, hidden
from tests.support.classes import Class
from tests.support.exams import (
    add_exam,
    change_exam,
    close_exam,
    give_extra_time,
    in_minutes,
    name_of,
    plan,
    put_in_class,
    totals,
)
from tests.support.installation import get, unique
from tests.support.server import A_PLUS_B, PASSWORD, submit, sum_problem


def minutes_left(client, exam):
    deadline = datetime.fromisoformat(get(client, f"/exams/{exam}")["deadline"])
    return round((deadline - datetime.now(UTC)).total_seconds() / 60)


def test_a_move_between_classes_changes_only_the_exams_that_have_yet_to_open(server):
    problem, class_name = hidden(server), unique("class")
    absent, joiner, newcomer = server.register(), server.register(), server.register()
    put_in_class(server, absent, class_name)
    past = add_exam(server, [problem], classes=[class_name])
    put_in_class(server, joiner, class_name)  # while it runs
    assert totals(server, past).keys() == {name_of(absent)}
    server.admin.put(f"/admin/exams/{past}/participants/{name_of(joiner)}").raise_for_status()
    close_exam(server, past)
    coming = add_exam(server, [problem], classes=[class_name], opens_at=in_minutes(30))
    give_extra_time(server, coming, joiner, 15)

    put_in_class(server, newcomer, class_name)
    for pupil in absent, joiner:
        put_in_class(server, pupil, unique("class"))
    put_in_class(server, joiner, class_name)
    change_exam(server, past, title="Last year", closes_at=in_minutes(-2))
    for path in f"/exams/{past}", f"/exams/{past}/scoreboard", f"/problems/{problem}":
        assert newcomer.get(path).status_code == 404
    assert totals(server, past).keys() == {name_of(absent), name_of(joiner)}
    assert totals(server, coming).keys() == {name_of(joiner), name_of(newcomer)}
    assert get(joiner, f"/exams/{coming}")["extra_min"] == 15

    for pupil in joiner, newcomer:
        put_in_class(server, pupil, "")
    assert change_exam(server, past, title="Its class is empty now")["admitted"] == 2


def test_a_name_that_is_added_or_removed_touches_nobody_else(server):
    problem, room = hidden(server), Class.make(server)
    mover, named = room.add(), server.register()
    for_class = add_exam(server, [problem], [named], classes=[room.name])
    for_all = add_exam(server, [problem])
    put_in_class(server, mover, unique("class"))
    server.admin.patch(f"/admin/exams/{for_class}", json={"participants": []}).raise_for_status()
    assert totals(server, for_class).keys() == {name_of(mover)}

    before, late = totals(server, for_all).keys(), name_of(server.register())
    assert name_of(room.teacher) not in before
    server.admin.patch(f"/admin/exams/{for_all}", json={"participants": [late]}).raise_for_status()
    assert totals(server, for_all).keys() == before | {late}
    narrowed = server.admin.patch(f"/admin/exams/{for_all}", json={"classes": [room.name]}).json()
    assert narrowed["code"] == "edit_unconfirmed" and f"their grade: {len(before) - 1}," in narrowed["detail"]
    server.admin.delete(f"/admin/exams/{for_all}").raise_for_status()


def test_an_edit_says_what_it_would_do_and_never_erases_a_start_unasked(server):
    problem, ada, bob = hidden(server), server.register(), server.register()
    exam = add_exam(server, [problem], [ada, bob], feedback="samples")
    made, path = submit(ada, problem, HALF, exam=exam), f"/admin/exams/{exam}"

    def would(**changes):
        return server.admin.patch(f"{path}?dry_run=true", json=changes).json()["consequences"]

    def verdict():
        return get(ada, f"/submissions/{made['id']}")["verdict"]

    assert would(title="Final", closes_at=in_minutes(90)) == []
    assert would(feedback="score") == ["Pupils who see results that were withheld: 1."]
    assert would(problems=[{"problem": problem, "points": 7}]) == ["Pupils whose grade changes: 1."]
    assert would(closes_at=in_minutes(-1))[0] == "Pupils who can no longer submit: 2."
    assert would(participants=[name_of(bob)]) == [
        "Pupils who lose their seat and their grade: 1, of whom 1 have submitted."
    ]
    assert (totals(server, exam), verdict()) == ({name_of(ada): 50, name_of(bob): 0}, None)

    change_exam(server, exam, duration_min=30)
    assert [get(each, f"/exams/{exam}")["phase"] for each in (ada, bob)] == ["running", "ready"]
    slip = server.admin.patch(path, json={"opens_at": in_minutes(10)})
    assert (slip.status_code, "start is erased: 1." in slip.json()["detail"]) == (409, True)
    assert (minutes_left(ada, exam), verdict()) == (30, None)
    for changes in {"opens_at": in_minutes(10)}, {"participants": [name_of(bob)]}:
        change_exam(server, exam, **changes)
        assert verdict() is None

    far = {"closes_at": "8999-12-31T23:00:00-12:00"}
    assert server.admin.patch(path, json=far).status_code == 422
    change_exam(server, exam, closes_at="8999-12-31T23:00:00Z", late_min=527040)


def test_extra_time_after_the_end_and_a_make_up_sitting_leave_the_class_its_review(server):
    problem = hidden(server, editorial="Add.", reveal="always")
    ada, slow, absent = server.register(), server.register(), server.register()
    exam = add_exam(server, [problem], [ada, slow, absent], duration_min=30, feedback="samples")
    api = f"/admin/exams/{exam}"
    for each in ada, slow:
        each.post(f"/exams/{exam}/start").raise_for_status()
    submit(ada, problem, HALF, exam=exam)
    change_exam(server, exam, closes_at=in_minutes(-20))
    review = get(ada, f"/exams/{exam}/review")

    give_extra_time(server, exam, slow, 10)
    assert (minutes_left(slow, exam), attempt(slow, problem, exam)) == (10, None)
    window = {"opens_at": in_minutes(60), "closes_at": in_minutes(180)}
    server.admin.put(f"{api}/participants/{name_of(absent)}", json=window).raise_for_status()
    assert (attempt(absent, problem, exam), absent.get(f"/problems/{problem}").status_code) == (
        "exam_not_open",
        404,
    )
    server.admin.put(
        f"{api}/participants/{name_of(absent)}", json={"closes_at": in_minutes(90)}
    ).raise_for_status()
    absent.post(f"/exams/{exam}/start").raise_for_status()
    made = submit(absent, problem, A_PLUS_B, exam=exam)
    assert (minutes_left(absent, exam), made["verdict"], made["late"]) == (30, None, False)
    assert get(absent, f"/problems/{problem}")["editorial"] is None
    assert absent.get(f"/exams/{exam}/scoreboard").status_code == 403

    assert get(ada, f"/exams/{exam}/review") == review
    assert [each["username"] for each in get(ada, f"/exams/{exam}/scoreboard")["items"]] == [name_of(ada)]
    assert attempt(ada, problem, exam) == "exam_time_over"
    assert server.admin.post(f"{api}/release").json()["code"] == "release_too_early"
    assert totals(server, exam) == {name_of(ada): 50, name_of(slow): 100, name_of(absent): 100}


def test_only_accounts_that_staff_made_sit_an_exam_that_names_nobody(installation):
    server = installation.serve(slots=1)
    problem = server.add_problem(sum_problem(visibility="hidden"))
    spare, vouched_for = server.register("spare"), server.register("ada")

    def set_exam(slug):
        return server.admin.put(f"/admin/exams/{slug}", json=plan([problem])).raise_for_status().json()

    empty = set_exam("past")
    assert (empty["open_to_all"], empty["admitted"], len(empty["warnings"])) == (False, 0, 1)
    close_exam(server, "past")
    server.admin.post("/admin/users", json={"username": "bob", "password": PASSWORD}).raise_for_status()
    assert set_exam("now")["admitted"] == 1
    assert [each.get(f"/problems/{problem}").status_code for each in (spare, vouched_for)] == [404, 404]

    server.admin.post("/admin/users/roster?keep=ada", content="username\nada\n").raise_for_status()
    set_exam("next")
    assert [each["slug"] for each in get(vouched_for, "/exams")["items"]] == ["next"]
    assert get(spare, "/exams")["items"] == []
    assert change_exam(server, "now", open_to_all=True)["admitted"] == 2
    assert spare.get(f"/problems/{problem}").status_code == 200


def test_a_pupil_who_was_absent_cannot_read_the_paper_before_a_make_up_sitting(server):
    problem = server.add_problem(sum_problem(visibility="hidden"))
    absent, reader, worker = (server.register() for _ in range(3))
    exam = add_exam(server, [problem], [absent, reader, worker])
    get(reader, f"/exams/{exam}")
    submit(worker, problem, A_PLUS_B, exam=exam)
    close_exam(server, exam)
    assert [each.get(f"/problems/{problem}").status_code for each in (absent, reader, worker)] == [
        404,
        200,
        200,
    ]
    for path in "", "/review", "/scoreboard":
        assert problem not in absent.get(f"/exams/{exam}{path}").raise_for_status().text
    path = f"/admin/exams/{exam}/participants/{name_of(absent)}"
    server.admin.put(path, json={"closes_at": in_minutes(30)}).raise_for_status()
    assert submit(absent, problem, A_PLUS_B, exam=exam)["verdict"] == "AC"
