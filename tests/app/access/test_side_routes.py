"""Ways round an exam that go through other work on the same problem."""

from tests.support.exams import add_exam, change_exam, close_exam, give_extra_time, in_minutes
from tests.support.installation import events, get
from tests.support.server import A_PLUS_B, submit, sum_problem, wait_until

ONLY_THE_SAMPLE = "print(3)"


def test_exam_restricts_earlier_practice_mock_papers_and_looser_exams(server, user):
    problem = server.add_problem(sum_problem(editorial="Add.", reveal="always"))
    work = {"problem": problem, "source": A_PLUS_B}
    practice = submit(user, problem, ONLY_THE_SAMPLE)
    mock = user.post("/mocks", json={"problems": [{"problem": problem}]}).json()["slug"]
    homework = add_exam(server, [problem], [user], feedback="full")
    exam = add_exam(server, [problem], [user])

    for made in practice, submit(user, problem, ONLY_THE_SAMPLE, exam=homework):
        seen = get(user, f"/submissions/{made['id']}")
        assert (seen["verdict"], len(seen["cases"]), seen["first_failure"]) == ("WA", 1, None)
        assert user.post(f"/submissions/{made['id']}/counterexample").status_code == 403
    for other in None, mock:
        assert user.post("/submissions", json=work | {"exam": other}).json()["code"] == "problem_due_in_exam"
    assert get(user, f"/problems/{problem}")["editorial"] is None
    assert get(server.register(), f"/problems/{problem}")["editorial"] == "Add."

    user.post(f"/mocks/{mock}/finish").raise_for_status()
    for each in exam, homework:
        close_exam(server, each)
    assert get(user, f"/submissions/{practice['id']}") == practice


def test_old_result_shows_nothing_of_a_problem_that_awaits_its_exam(server, user):
    problem = server.add_problem()
    made = submit(user, problem, ONLY_THE_SAMPLE)
    server.add_problem(sum_problem(cases=4, visibility="hidden"), problem)
    add_exam(server, [problem], [user], opens_at=in_minutes(30))
    server.admin.post(f"/admin/problems/{problem}/rejudge").raise_for_status()
    assert get(user, f"/submissions/{made['id']}", wait=60)["cases"] == []
    assert user.post(f"/submissions/{made['id']}/counterexample").status_code == 403


def test_with_only_samples_a_right_and_a_wrong_program_look_alike(server):
    problem = server.add_problem()
    right, wrong = server.register(), server.register()
    exam = add_exam(server, [problem], [right, wrong], feedback="samples")

    def all_that_shows(client, source):
        made = submit(client, problem, f"import time; time.sleep(0.15)\n{source}", wait=0, exam=exam)
        *cases, (_, done) = events(client, made)
        own = "id", "username", "source", "created_at", "judged_at", "cases"
        return (
            [(name, case["name"]) for name, case in cases],
            {name: value for name, value in done.items() if name not in own},
            [get(client, "/submissions", verdict=verdict)["items"] for verdict in ("AC", "WA")],
            get(client, "/problems", q=problem),
            get(client, f"/problems/{problem}"),
            get(client, f"/exams/{exam}")["problems"],
        )

    assert all_that_shows(wrong, ONLY_THE_SAMPLE) == all_that_shows(right, A_PLUS_B)


def test_an_open_scoreboard_waits_while_its_exam_withholds_scores(server, user):
    problem = server.add_problem()
    exam = add_exam(server, [problem], [user], feedback="samples", open_scoreboard=True)
    submit(user, problem, A_PLUS_B, exam=exam)
    assert user.get(f"/exams/{exam}/scoreboard").json()["code"] == "scoreboard_closed"
    assert not get(user, f"/exams/{exam}")["sees_scoreboard"]
    change_exam(server, exam, feedback="score")
    assert get(user, f"/exams/{exam}/scoreboard")["items"][0]["total"] == 100


def test_statistics_leave_out_what_an_exam_withholds_until_it_is_over(server, user):
    problem, slower, outsider = server.add_problem(), server.register(), server.register()

    def counts(client):
        (listed,) = get(client, "/problems", q=problem)["items"]
        assert listed["stats"] == get(client, f"/problems/{problem}")["stats"]
        return listed["stats"]["submissions"], listed["stats"]["accepted"]

    exam = add_exam(server, [problem], [user, slower], feedback="samples")
    submit(user, problem, A_PLUS_B, exam=exam)
    give_extra_time(server, exam, slower, 60)
    close_exam(server, exam)
    submit(user, problem, A_PLUS_B)  # practice, while the other pupil still has time
    submit(outsider, problem, ONLY_THE_SAMPLE)
    assert [counts(each) for each in (server.client(), outsider, server.admin)] == [(1, 0), (1, 0), (3, 2)]

    server.admin.post(f"/admin/problems/{problem}/rejudge").raise_for_status()
    wait_until(lambda: get(server.admin, f"/problems/{problem}")["stats"]["submissions"] == 3)
    assert counts(outsider) == (1, 0)
    give_extra_time(server, exam, slower, 0)
    assert counts(server.client()) == (3, 2)
