import signal

from tests.support.classes import Class
from tests.support.exams import add_exam, change_exam, close_exam, in_minutes, name_of, totals
from tests.support.installation import current, get, refusal, unique
from tests.support.quizzes import RIGHT, WRONG, answer, quiz
from tests.support.server import A_PLUS_B, sum_problem


def test_practice_shows_the_key_at_once_and_lists_wrong_answers_until_they_are_mended(server, user, slug):
    name = server.add_problem(quiz())
    asked = get(user, f"/problems/{name}", lang="zh")["questions"]
    assert asked[2] == {"text": "`max(x, 0)` 叫什么？", "choices": [], "multiple": False, "topic": ""}
    listed = [each["slug"] for each in get(user, "/problems", style="quiz")["items"]]
    assert name in listed and slug not in listed

    first = answer(user, name, [[0], [0], " ｒｅｌｕ"])
    assert (first["score"], [case["verdict"] for case in first["cases"]]) == (33.33, ["WA", "WA", "AC"])
    assert first["questions"][0]["explanation"] == "The-explanation"
    page = get(user, "/mistakes", limit=1)
    assert ([each["mistake"] for each in page["items"]], page["next"]) == (["question-1", "question-2"], None)
    again = answer(user, name, {0: [1], 1: [2, 0]})
    assert (again["verdict"], again["answers"]) == ("AC", [[1], [0, 2], "ｒｅｌｕ"])
    assert {each["mended_by"] for each in get(user, "/mistakes")["items"]} == {again["id"]}
    problem = get(user, f"/problems/{name}")
    assert (problem["solved"], problem["stats"]["submissions"]) == (True, 2)


def test_what_does_not_fit_a_quiz_is_refused(server, user, slug):
    name = server.add_problem(quiz())
    for body, cause in (
        ({"answers": [[1]]}, "3 questions"),
        ({"answers": {3: None}}, "3 questions"),
        ({"answers": [[3], None, None]}, "answers.0: give a list of indices from 0 to 2"),
        ({"answers": [[0, 1], None, None]}, "only one"),
        ({"answers": [None, None, [0]]}, "takes a text"),
        ({"source": A_PLUS_B}, "is a quiz"),
        ({"source": A_PLUS_B, "answers": RIGHT}, "not both"),
        ({"problem": slug, "answers": RIGHT}, "no quiz"),
        ({}, "source: is required"),
    ):
        assert cause in refusal(user.post("/submissions", json={"problem": name} | body), 422)
    assert "cannot replace" in refusal(server.admin.put(f"/admin/problems/{name}", json=sum_problem()), 409)
    batch = [{"problem": name, "answers": RIGHT}, {"problem": slug, "source": A_PLUS_B}]
    stored = user.post("/submissions/batch?wait=60", json={"submissions": batch}).json()["items"]
    assert [(each["problem"], each["verdict"]) for each in stored] == [(name, "AC"), (slug, "AC")]


def test_the_last_answers_count_use_no_attempt_and_turn_late_only_when_changed(server, user):
    name = server.add_problem(quiz())
    exam = add_exam(server, [name], [user], max_submissions=1, feedback="full")
    ids = {answer(user, name, each, exam=exam)["id"] for each in (WRONG, RIGHT, {2: None})}
    assert (len(ids), totals(server, exam)) == (1, {name_of(user): 66.67})
    change_exam(server, exam, closes_at=in_minutes(0), late_min=60, late_penalty=50)
    assert not answer(user, name, {0: [1]}, exam=exam)["late"]
    assert answer(user, name, {2: "relu"}, exam=exam)["late"]
    assert totals(server, exam) == {name_of(user): 50}
    change_exam(server, exam, late_min=0)
    assert "over" in refusal(
        user.post("/submissions", json={"problem": name, "answers": WRONG, "exam": exam}), 403
    )


def test_a_mended_key_regrades_and_answers_follow_their_questions(server):
    room, name, given = Class.make(server), unique("quiz"), quiz()

    def publish():
        return room.teacher.put(f"/admin/problems/{name}", json=given).raise_for_status().json()

    publish()
    first, second = room.enrol(), room.enrol()
    exam = room.add_exam([name])
    answer(first, name, RIGHT, exam=exam)
    sheet = answer(second, name, {0: [2]}, exam=exam)
    given["questions"][0]["answer"] = [2]
    assert "graded again" in publish()["report"]["changes"][-1]
    assert totals(server, exam) == {name_of(first): 66.67, name_of(second): 33.33}

    removed = given["questions"].pop(0)
    publish()
    assert totals(server, exam) == {name_of(first): 100, name_of(second): 0}
    given["questions"].append(removed | {"choices": ["three", "two", "one"], "answer": [0]})
    publish()
    answer(second, name, {2: "relu"}, exam=exam, problem_version=1)  # from a page that is still open
    assert current(second, sheet)["answers"] == [None, "relu", [0]]
    close_exam(server, exam)
    assert totals(server, exam) == {name_of(first): 66.67, name_of(second): 66.67}
    assert not get(first, f"/problems/{name}")["solved"]

    several, blank, single = get(room.teacher, f"/admin/problems/{name}/choices", exam=exam)["questions"]
    assert (several["chosen"], several["answered"], single["chosen"]) == ([1, 0, 1], 1, [1, 1, 0])
    assert blank["typed"] == [{"text": "relu", "pupils": 2, "is_right": True}]
    assert get(room.teacher, f"/admin/exams/{exam}/similarity")["items"] == []
    assert room.teacher.post(f"/admin/problems/{name}/rejudge").json() == {"count": 2}


def test_a_saved_choice_outlasts_a_kill(embedded):
    server = embedded.serve()
    pupil, name = server.register(), server.add_problem(quiz())
    saved = answer(pupil, name, RIGHT, exam=add_exam(server, [name], [pupil]))
    server.stop(signal.SIGKILL)
    server.start()
    assert current(pupil, saved)["answers"] == RIGHT
