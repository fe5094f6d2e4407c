"""Where two classes meet: a shared pupil, a shared problem, a shared exam."""

from tests.app.accounts.test_accounts import log_in
from tests.app.exams.test_exams import HALF, PRODUCT, hidden
from tests.support.classes import Class, sheet_of
from tests.support.exams import add_exam, close_exam, name_of, plan
from tests.support.installation import get, unique
from tests.support.server import A_PLUS_B, PASSWORD, submit


def code_of(response):
    return response.json()["code"] if response.is_error else response.status_code


def test_a_teacher_cannot_take_over_an_account(server):
    mine, theirs = Class.make(server), Class.make(server)
    own, shared, borrowed = mine.enrol(), theirs.add(mine.enrol()), mine.add(theirs.enrol())
    promoted, registered = mine.add(mine.enrol(), "assistant"), mine.add()
    for client in shared, borrowed, promoted, registered:
        path = f"/admin/users/{name_of(client)}"
        answers = (
            mine.teacher.post(f"{path}/password"),
            mine.teacher.patch(path, json={}),
            mine.teacher.delete(path),
        )
        assert set(map(code_of, answers)) == {"account_not_managed"}
        assert log_in(server, name_of(client), PASSWORD).status_code == 201

    path = f"/admin/users/{name_of(own)}"
    for role in "is_admin", "is_service":
        assert mine.teacher.patch(path, json={role: True}).status_code == 403
        assert (
            mine.teacher.post("/admin/users", json={"username": unique("s"), role: True}).status_code == 403
        )
    assert mine.teacher.post(f"{path}/password").status_code == 200

    idle, taken = unique("s"), unique("s")
    for room, usernames in (mine, [idle, taken]), (theirs, [taken]):
        room.send_roster("\n".join(["username", *usernames]))
    again = mine.teacher.post("/admin/users/passwords", json={"class_name": mine.name}).json()["items"]
    assert {each["username"] for each in again} - {path.rpartition("/")[2]} == {idle}
    stranger = name_of(server.register())
    answer = mine.teacher.post(f"/admin/users/roster?take_back={stranger}", content=f"username\n{stranger}")
    assert code_of(answer) == "take_back_by_admin"


def test_a_teacher_cannot_make_another_their_pupil_in_two_steps(server):
    mine, theirs = Class.make(server), Class.make(server)
    for client in theirs.teacher, server.admin:
        path = f"{mine.path}/members/{name_of(client)}"
        assert code_of(mine.teacher.put(path, json={"role": "pupil"})) == "member_is_teacher"
        mine.add(client, "assistant")
        assert code_of(mine.teacher.put(path, json={"role": "pupil"})) == "member_is_teacher"
        mine.teacher.delete(path).raise_for_status()
    mine.add(mine.add(role="teacher"), "pupil")  # who then teaches nowhere
    server.admin.put(f"{mine.path}/members/{name_of(theirs.teacher)}", json={}).raise_for_status()
    mine.add(theirs.teacher, "pupil")  # as they are already


def test_a_problem_is_its_teachers_until_they_share_it(server):
    mine, theirs = Class.make(server), Class.make(server)
    problem, pupil = mine.add_problem(), theirs.add()
    api, colleague = f"/admin/problems/{problem}", theirs.teacher

    def set_exam():
        return colleague.put(f"/admin/exams/{unique('exam')}", json=plan([problem]))

    assert get(mine.teacher, f"/problems/{problem}")["visibility"] == "hidden"
    assert code_of(set_exam()) == "problem_missing"
    mine.teacher.patch(api, json={"visibility": "public"}).raise_for_status()
    exam = set_exam().json()
    assert (exam["classes"], exam["admitted"]) == ([theirs.name], 1)
    inspect = f"/admin/submissions/{submit(pupil, problem, HALF, exam=exam['slug'])['id']}/cases/3"
    assert [code_of(each) for each in (colleague.post(inspect), colleague.get(f"{api}/package"))] == [
        "cases_not_shared",
        "problem_not_shared",
    ]
    assert mine.teacher.post(inspect).status_code == 404

    assert code_of(mine.teacher.put(f"{api}/editors/{name_of(pupil)}")) == "editor_not_teacher"
    mine.teacher.put(f"{api}/editors/{name_of(colleague)}").raise_for_status()
    assert colleague.post(inspect).json()["input"] == "3 4\n"
    assert code_of(colleague.delete(f"{api}/editors/{name_of(mine.teacher)}")) == "sharing_by_author"
    mine.teacher.delete(f"{api}/editors/{name_of(colleague)}").raise_for_status()
    assert colleague.patch(api, json={"tags": []}).status_code == 403


def test_each_teacher_of_a_shared_exam_has_only_their_own_pupils(server):
    mine, theirs = Class.make(server), Class.make(server)
    mistakes = [{"name": "product", "source": PRODUCT, "hint": "Add."}]
    problem, own, other = hidden(server, mistakes=mistakes), mine.add(), theirs.add()
    exam = add_exam(server, [problem], [other], classes=[mine.name, theirs.name])
    made = [submit(each, problem, PRODUCT, exam=exam)["id"] for each in (own, other)]
    teacher, api = mine.teacher, f"/admin/exams/{exam}"

    assert sheet_of(teacher, f"{api}/grades").keys() == mine.sheet().keys() == {name_of(own)}
    for path in api, f"{api}/participants", f"{api}/mistakes", f"{api}/sources", f"/exams/{exam}/scoreboard":
        said = teacher.get(path).raise_for_status().text
        assert name_of(other) not in said and theirs.name not in said
    assert [teacher.get(f"/submissions/{id}").status_code for id in made] == [200, 404]
    chart = f"/admin/problems/{problem}/mistakes"
    charts = get(teacher, chart), get(server.admin, chart, class_name=mine.name), get(server.admin, chart)
    assert [each["items"][0]["users"] for each in charts] == [1, 1, 2]
    marks = [
        teacher.put(f"{api}/marks/{name_of(each)}/{problem}", json={"points": 1}) for each in (own, other)
    ]
    assert [each.status_code for each in marks] == [200, 404]
    seats = [teacher.put(f"{api}/participants/{name_of(each.add())}") for each in (mine, theirs)]
    assert [each.status_code for each in seats] == [200, 404]
    assert code_of(teacher.patch(api, json={"weight": 0})) == "exam_not_taught"


def test_an_assistant_who_is_a_pupil_elsewhere_sits_its_exams_like_any_other(server):
    assisted, attended = Class.make(server), Class.make(server)
    problem, both = hidden(server, editorial="Add."), attended.add(assisted.add(role="assistant"))
    add_exam(server, [problem], classes=[assisted.name])
    assert get(both, f"/problems/{problem}")["editorial"] == "Add."
    exam = add_exam(server, [problem], classes=[assisted.name, attended.name], feedback="samples")
    made = submit(both, problem, A_PLUS_B, exam=exam)
    assert (made["verdict"], get(both, f"/problems/{problem}")["editorial"]) == (None, None)
    assert both.post(f"/admin/submissions/{made['id']}/cases/2").status_code == 403
    assert both.get(f"/admin/exams/{exam}/grades").status_code == 404


def test_an_assistant_learns_no_withheld_mistake_of_their_own_from_the_staffs_lists(server):
    both = Class.make(server).add(role="assistant")
    problem = hidden(server, mistakes=[{"name": "product", "source": PRODUCT, "hint": "Add."}])
    Class.make(server).add(both)
    exam = add_exam(server, [problem], [both], feedback="score")
    assert submit(both, problem, PRODUCT, exam=exam)["mistake"] is None

    def found():
        filtered = get(both, "/admin/submissions", mistake="product")
        return len(filtered["items"]), len(get(both, f"/admin/problems/{problem}/mistakes")["items"])

    assert found() == (0, 0)
    close_exam(server, exam)
    server.admin.patch(f"/admin/problems/{problem}", json={"visibility": "public"}).raise_for_status()
    assert found() == (1, 1)


def test_an_archived_class_keeps_its_grades_and_takes_nothing_new(server, slug):
    room = Class.make(server)
    pupil, teacher = room.add(), room.teacher
    exam, before = room.add_exam([room.add_problem()]), submit(pupil, slug, HALF)["id"]
    assert code_of(teacher.delete(f"{room.path}/members/{name_of(teacher)}")) == "class_last_teacher"
    assert teacher.put(f"/admin/classes/{unique('class')}", json={}).status_code == 404
    teacher.patch(room.path, json={"archived": True}).raise_for_status()

    after = submit(pupil, slug, A_PLUS_B)["id"]
    assert [teacher.get(f"/submissions/{id}").status_code for id in (before, after)] == [200, 404]
    assert sheet_of(teacher, "/admin/grades", problem=slug) == {
        name_of(pupil): {"name": "", slug: "50", "total": "50"}
    }
    refused = (
        teacher.put(f"{room.path}/members/{name_of(server.register())}", json={}),
        teacher.put(f"/admin/exams/{unique('exam')}", json=plan([slug], classes=[room.name])),
        server.admin.post("/admin/users/roster", content=f"username,class\n{unique('s')},{room.name}"),
    )
    assert set(map(code_of, refused)) == {"class_archived"}
    assert code_of(server.admin.delete(room.path)) == "class_has_exams"
    room.name = server.admin.patch(room.path, json={"name": f"{room.name} 2026"}).json()["name"]
    assert room.sheet()[name_of(pupil)][exam] == "0"
