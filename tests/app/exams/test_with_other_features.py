"""Where exams meet uploads, mock papers, changes to users, and a second server."""

from concurrent.futures import ThreadPoolExecutor, wait

import psycopg
import pytest

from tests.support.exams import add_exam, change_exam, close_exam, name_of, put_in_class
from tests.support.installation import at_once, get, unique
from tests.support.server import A_PLUS_B, submit, sum_problem, wait_until

on_sqlite = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


def start_mock(user, problem):
    return user.post("/mocks", json={"problems": [{"problem": problem}]}).raise_for_status().json()["slug"]


def test_mending_an_unlisted_problem_does_not_list_it(server, user):
    slug = server.add_problem()
    server.admin.delete(f"/admin/problems/{slug}").raise_for_status()
    exam = add_exam(server, [slug], [user])
    assert server.admin.put(f"/admin/problems/{slug}", json=sum_problem(4)).status_code == 200
    assert server.client().get(f"/problems/{slug}").status_code == 404
    assert get(user, f"/problems/{slug}")["case_count"] == 4
    close_exam(server, exam)
    assert server.admin.put(f"/admin/problems/{slug}", json=sum_problem(5)).status_code == 200
    assert server.client().get(f"/problems/{slug}").status_code == 404


@on_sqlite
def test_scoreboard_of_one_exam_shows_no_score_that_another_withholds(server, user):
    slug = server.add_problem(sum_problem(visibility="hidden"))
    classmate = server.register()
    homework = add_exam(server, [slug], [user, classmate], open_scoreboard=True)
    strict = add_exam(server, [slug], [user], feedback="samples")
    assert submit(user, slug, A_PLUS_B, exam=homework)["score"] is None
    for pupil in user, classmate:
        assert pupil.get(f"/exams/{homework}/scoreboard").json().get("code") == "scoreboard_withheld"
    close_exam(server, strict)
    assert get(user, f"/exams/{homework}/scoreboard")["items"][0]["total"] == 100


def test_a_pupil_who_takes_a_username_back_gets_its_seat_and_extra_time(server, user):
    slug, name = server.add_problem(sum_problem(visibility="hidden")), name_of(user)
    exam = add_exam(server, [slug], [user])
    server.admin.patch(f"/admin/exams/{exam}/participants/{name}", json={"extra_min": 10}).raise_for_status()
    before = get(user, f"/exams/{exam}")

    imported = server.admin.post(f"/admin/users/roster?take_back={name}", content=f"username\n{name}\n")
    login = {"username": name, "password": imported.json()["created"][0]["password"]}
    pupil = server.client(server.client().post("/tokens", json=login).json()["token"])
    assert get(pupil, f"/exams/{exam}")["deadline"] == before["deadline"] != before["closes_at"]
    assert submit(pupil, slug, A_PLUS_B, exam=exam)["verdict"] == "AC"
    assert get(server.admin, f"/admin/exams/{exam}")["participants"] == [name]


def test_metrics_tell_nothing_that_an_exam_withholds(embedded):
    server = embedded.serve(slots=1)
    user, secret, practice = server.register(), server.add_problem(), server.add_problem()
    submit(user, secret, A_PLUS_B, exam=add_exam(server, [secret], [user], feedback="samples"))
    submit(user, practice, "(")

    def metrics():
        return server.client().get(f"{server.url}/metrics").text

    wait_until(lambda: 'verdicts_total{verdict="CE"} 1.0' in metrics())
    assert 'verdicts_total{verdict="AC"} 0.0' in metrics()
    wait_until(lambda: "judging_seconds_count 1.0" in metrics())


@on_sqlite
def test_adding_a_participant_keeps_one_who_sat_it_and_has_since_changed_class(server):
    slug, first_class = server.add_problem(), unique("class")
    mover, stayer, newcomer = server.register(), server.register(), server.register()

    put_in_class(server, mover, first_class)
    put_in_class(server, stayer, first_class)
    exam = add_exam(server, [slug], classes=[first_class])
    submit(mover, slug, A_PLUS_B, exam=exam)
    put_in_class(server, mover, unique("class"))
    change_exam(server, exam, participants=[name_of(newcomer)])
    assert f"{name_of(mover)},,100,100" in server.admin.get(f"/admin/exams/{exam}/grades").text


def test_user_can_be_deleted_after_an_admin_has_tried_their_mock_paper(server, user, slug):
    tried = submit(server.admin, slug, A_PLUS_B, exam=start_mock(user, slug))
    assert server.admin.delete(f"/admin/users/{name_of(user)}").status_code == 204
    assert get(server.admin, f"/submissions/{tried['id']}")["verdict"] == "AC"


def test_grades_wait_for_a_submission_that_another_server_has_yet_to_store(cluster):
    teachers, pupils = at_once(lambda: cluster.serve(slots=1), lambda: cluster.serve(slots=0))
    slug, pupil = teachers.add_problem(), pupils.register("ada")
    sheet = f"/admin/exams/{add_exam(teachers, [slug])}/grades"
    with ThreadPoolExecutor() as pool, psycopg.connect(cluster.database_url) as obstacle:
        obstacle.execute("SELECT 1 FROM users WHERE username = 'ada' FOR UPDATE")
        pool.submit(submit, pupil, slug, A_PLUS_B, exam=sheet.split("/")[3])
        wait_until(lambda: obstacle.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        asked = pool.submit(teachers.admin.get, sheet)
        assert not wait([asked], timeout=1).done
        obstacle.rollback()
        answer = asked.result()
    assert "ada,,100,100" in answer.text or answer.json()["code"] == "grades_pending"
    assert "ada,,100,100" in teachers.admin.get(sheet).text
