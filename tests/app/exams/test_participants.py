"""Who sits an exam, while accounts and classes change around it."""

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
from tests.support.server import PASSWORD, sum_problem


def test_a_move_between_classes_changes_no_exam_that_has_closed(server):
    problem, class_name = server.add_problem(sum_problem(visibility="hidden")), unique("class")
    absent, joiner, newcomer = server.register(), server.register(), server.register()
    put_in_class(server, absent, class_name)
    past = add_exam(server, [problem], classes=[class_name])
    put_in_class(server, joiner, class_name)  # while it runs
    close_exam(server, past)
    coming = add_exam(server, [problem], classes=[class_name], opens_at=in_minutes(30))

    put_in_class(server, newcomer, class_name)
    put_in_class(server, absent, unique("class"))
    give_extra_time(server, past, joiner, 60)
    change_exam(server, past, title="Last year", closes_at=in_minutes(-2))
    for path in f"/exams/{past}", f"/exams/{past}/scoreboard", f"/problems/{problem}":
        assert newcomer.get(path).status_code == 404
    assert totals(server, past).keys() == {name_of(absent), name_of(joiner)}
    assert totals(server, coming).keys() == {name_of(joiner), name_of(newcomer)}

    for pupil in joiner, newcomer:
        put_in_class(server, pupil, "")
    assert change_exam(server, past, title="Its class is empty now")["admitted"] == 2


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
    assert [each["slug"] for each in get(vouched_for, "/exams")["items"]] == ["now"]
    assert get(spare, "/exams")["items"] == []
    assert change_exam(server, "now", open_to_all=True)["admitted"] == 3
    assert spare.get(f"/problems/{problem}").status_code == 200
