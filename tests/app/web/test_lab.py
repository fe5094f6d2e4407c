"""An exam in a lab, as a teacher and a pupil go through it in Chromium."""

from playwright.sync_api import expect

from tests.app.web.browsing import PHONE, expect_code, expect_verdict, press, send_form, write_code
from tests.app.web.test_chinese import english_in
from tests.support.exams import add_exam, close_exam, name_of
from tests.support.server import A_PLUS_B, PASSWORD, sum_problem


def test_a_pupil_is_kept_to_one_computer_and_moved_to_another(browsing, server):
    browsing.refusals.add(403)
    problem, other = server.add_problem(sum_problem(title="求和", visibility="hidden")), server.add_problem()
    pupil, spare = server.register(), server.register()
    name, exam = name_of(pupil), add_exam(server, [problem], [pupil], title="期中")

    teacher = browsing.open(f"/admin/exams/{exam}/edit", server.admin)
    teacher.fill("[name=access_code]", "老虎 42")
    teacher.fill("[name=addresses]", "10.1.2.0/24, 127.0.0.1")
    teacher.check("[name=languages][value=python]")
    press(teacher, "Save")
    expect(teacher.locator("#about")).to_contain_text("10.1.2.0/24, 127.0.0.1/32")

    def log_in(page, username):
        page.goto("/login")
        send_form(page, username=username, password=PASSWORD)

    page = browsing.open(f"/exams/{exam}", pupil)
    earlier = page.context.new_page()
    earlier.goto(f"/problems/{other}")
    page.bring_to_front()
    page.get_by_label("Access code").fill("42")
    press(page, "Start now")
    expect(page.locator("#outcome")).to_have_text("That is not the access code.")
    page.get_by_label("Access code").fill("老虎 42")
    press(page, "Start now")
    expect(earlier.locator("main")).to_contain_text("you can open nothing else")
    earlier.close()
    page.get_by_role("link", name="1. 求和").click()
    expect(page.locator("#language option")).to_have_count(1)
    write_code(page, A_PLUS_B)
    press(page, "Submit")
    expect_verdict(page, "Accepted")

    # Neither logging out nor another account opens anything, and the pupil can come back.
    press(page, "Log out")
    page.goto(f"/problems/{other}")
    expect(page.locator("main")).to_contain_text("An exam was started at this computer.")
    log_in(page, name_of(spare))
    expect(page.locator("main")).to_contain_text("An exam was started at this computer.")
    press(page, "Log out")
    log_in(page, name)
    page.get_by_role("link", name="1. 求和").click()
    expect_code(page, A_PLUS_B)

    second = browsing.open("/login?lang=zh", **PHONE)
    log_in(second, name)
    expect(second.locator("main")).to_contain_text("请监考老师为你换到这台电脑")
    teacher.get_by_label("Move a pupil to another computer").fill(name)
    press(teacher, "Move")
    expect(page.locator("#connection")).to_contain_text("at no computer")
    second.get_by_role("link", name="前往考试").click()
    second.get_by_label("考试口令").fill("老虎 42")
    assert english_in(second) == []
    press(second, "在这里继续")
    expect(second.locator("#total")).to_contain_text("100 / 100")
    expect(page.locator("#connection")).to_contain_text("in another session")

    close_exam(server, exam)
    second.goto(f"/problems/{other}")
    expect(second.locator("#workbench")).to_be_visible()
