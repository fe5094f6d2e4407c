"""In Chromium: a teacher who is no admin takes a class through a term."""

import secrets

from playwright.sync_api import expect

from tests.app.accounts.test_accounts import log_in
from tests.app.accounts.test_rosters import workbook
from tests.app.web.browsing import PHONE, as_file, downloaded, press
from tests.app.web.test_admin import rows_of
from tests.app.web.test_chinese import english_in
from tests.app.web.test_exams import ONLY_THE_SAMPLE, ZONE, as_typed, fits
from tests.support.classes import Class
from tests.support.exams import in_minutes, name_of
from tests.support.installation import get, unique
from tests.support.server import A_PLUS_B, submit, wait_until


def digits():
    return str(secrets.randbelow(10**9) + 10**9)


def test_a_roster_with_unknown_headings_is_explained_and_its_passwords_outlast_the_page(browsing, server):
    room, ids = Class.make(server, f"班 {digits()}/1"), [digits() for _ in range(3)]
    rows = [["编码", "学员", "宿舍"], *([id, name, 101] for id, name in zip(ids, "甲乙丙", strict=True))]
    page = browsing.open(f"/admin/classes/{room.name}", room.teacher, locale="zh-CN", **PHONE)
    page.get_by_role("link", name="导入名单").click()
    page.wait_for_load_state()
    page.set_input_files("[name=roster]", as_file("list.xlsx", workbook(名单=rows)))
    press(page, "预览")
    expect(page.locator("#importing")).to_contain_text("指明哪一列")
    page.select_option("[data-column=编码]", "username")
    expect(page.locator("#listed tbody tr")).to_have_count(3)
    page.select_option("[data-column=学员]", "name")
    expect(page.locator("#listed")).to_contain_text("丙")
    page.uncheck("[data-skip='名单!3']")
    assert fits(page) and english_in(page) == []

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/users/roster?*", lose_the_answer)
    press(page, "导入")
    expect(page.locator("#importing")).to_contain_text("连接中断")
    page.reload()
    expect(page.locator("#credentials tbody tr")).to_contain_text(["甲", "丙"])
    assert log_in(server, ids[0], page.locator("#credentials code").first.inner_text()).status_code == 201
    server.admin.post(f"/admin/users/{ids[0]}/password").raise_for_status()
    expect(page.locator("#credentials tbody tr")).to_contain_text(["丙"])
    page.get_by_role("row").filter(has_text="丙").get_by_role("button", name="删除").click()
    expect(page.locator("#credentials")).to_be_empty()
    browsing.errors = [error for error in browsing.errors if "net::ERR_" not in error]


def test_an_exam_is_corrected_marked_and_made_up_while_its_pages_are_open(browsing, server):
    room = Class.make(server)
    ada, absent, assistant = room.enrol(name="Ada"), room.enrol(name="Bob"), room.add(role="assistant")
    problem = room.add_problem(statement="Subtract.")
    exam = room.add_exam({problem: 40})
    api, late = f"/admin/exams/{exam}", room.enrol(name="Cat")
    submit(ada, problem, ONLY_THE_SAMPLE, exam=exam)
    pupil = browsing.open(f"/exams/{exam}/problems/{problem}", ada)
    pupil.evaluate("Math.random = () => 0")  # a class spreads its requests out
    room.teacher.patch(f"/admin/problems/{problem}", json={"statement": {"und": "Add."}}).raise_for_status()
    expect(pupil.locator("#statement")).to_contain_text("Add.")
    both = [{"problem": problem, "points": 40}, {"problem": room.add_problem(), "points": 10}]
    room.teacher.patch(api, json={"problems": both}).raise_for_status()
    expect(pupil.locator("#exam-problems .button")).to_have_text(["1", "2"])

    helper = browsing.open(api, assistant)
    expect(helper.get_by_role("link", name="Edit")).to_have_count(0)
    helper.fill("[name=text]", "Wrong room")
    press(helper, "Post")
    expect(pupil.get_by_role("log")).to_contain_text("Wrong room")
    pupil.get_by_text("Notices: 1").click()
    expect(pupil.get_by_role("log")).to_be_hidden()
    press(helper, "Withdraw")
    expect(pupil.locator("#notice-count")).to_be_hidden()
    helper.locator("#scoreboard").get_by_role("link", name=name_of(ada)).click()
    helper.wait_for_load_state()
    card = helper.locator(f"#{problem}")
    expect(card).to_contain_text("print(3)")
    card.get_by_label("Comment").fill("Do not <i>guess</i>.")
    card.get_by_label("Points").fill("10")
    press(card, "Save")
    expect(pupil.locator(".mark")).to_contain_text(f"Marked by {name_of(assistant)}: 10 of 40")
    expect(pupil.locator(".mark p")).to_have_text("Do not <i>guess</i>.")

    page, questions = browsing.open(api, room.teacher, timezone_id=ZONE), []
    page.on("dialog", lambda dialog: questions.append(dialog.message))
    press(page, "Add Cat")
    expect(page.locator("#scoreboard")).to_contain_text("Cat")
    submit(late, problem, A_PLUS_B, exam=exam)
    page.fill("[name=closes_at]", as_typed(in_minutes(-2)))
    press(page, "Move the close")
    expect(page.locator("#about")).to_contain_text("Over")
    assert "Pupils who can no longer submit: 3." in questions[0]
    page.goto(f"{api}/pupils/{name_of(absent)}")
    page.get_by_text("Extra time, or a make-up sitting").click()
    page.fill("[name=opens_at]", as_typed(in_minutes(-1)))
    page.fill("[name=closes_at]", as_typed(in_minutes(60)))
    press(page, "Give a make-up sitting")
    wait_until(lambda: get(absent, f"/exams/{exam}")["phase"] == "running")

    page.goto(f"/admin/classes/{room.name}")
    assert sorted(page.locator("#term tbody b").all_inner_texts()) == ["0%", "20%", "80%"]
    page.get_by_text("Not begun: 1").click()
    expect(page.locator("#exams details")).to_contain_text("Bob")
    sheet = rows_of(downloaded(page, lambda: press(page, "Grades")))
    assert {row["Name"]: row["Total"] for row in sheet} == {"Ada": "20", "Bob": "0", "Cat": "80"}
    pupil.goto("/classes")
    expect(pupil.locator("tfoot")).to_contain_text("20%")


def test_an_admin_makes_a_class_and_a_name_is_found_though_a_username_equals_it(browsing, server, slug):
    name, teacher, pupil = unique("名"), server.register(), server.register()
    page = browsing.open("/admin/classes", server.admin)
    page.fill("[name=name]", f"{name}/?#")
    with page.expect_navigation():
        press(page, "New class")
    page.wait_for_load_state()
    for client, role in (teacher, "teacher"), (pupil, "pupil"):
        page.fill("[name=username]", name_of(client))
        page.select_option("[name=role]", role)
        press(page, "Add, or change the role")
        expect(page.locator("#members")).to_contain_text(name_of(client))
    assert [each["name"] for each in get(teacher, "/admin/classes")["items"]] == [f"{name}/?#"]

    server.register(name)
    server.admin.patch(f"/admin/users/{name_of(pupil)}", json={"name": name}).raise_for_status()
    submit(pupil, slug, A_PLUS_B)
    page.goto(f"/admin/submissions?user={name}")
    expect(page.locator("#submissions")).to_contain_text(name_of(pupil))
