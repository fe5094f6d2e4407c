"""Whole exams, as a teacher and a pupil go through them in Chromium."""

import re
import secrets
import signal
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.app.web.browsing import PHONE, downloaded, expect_code, expect_verdict, press, write_code
from tests.app.web.test_chinese import english_in
from tests.support.exams import add_exam, change_exam, close_exam, in_minutes
from tests.support.programs_alike import program
from tests.support.server import A_PLUS_B, Server, submit, sum_problem

ONLY_THE_SAMPLE = "print(3)\n"
HINT = "不要只照抄样例。"
ZONE = "Asia/Shanghai"


def hidden_problem(server, **changes):
    mistakes = [{"name": "constant", "source": ONLY_THE_SAMPLE, "hint": HINT}]
    problem = sum_problem(title="求和", visibility="hidden", reference=A_PLUS_B, mistakes=mistakes)
    return server.add_problem(problem | changes)


def as_typed(moment):
    return datetime.fromisoformat(moment).astimezone(ZoneInfo(ZONE)).strftime("%Y-%m-%dT%H:%M")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_a_teacher_sets_an_exam_that_a_pupil_sits(browsing, server):
    problem, public = hidden_problem(server, visibility="public"), server.add_problem()
    name = f"pupil-{secrets.token_hex(3)}"
    pupil = server.register(name)
    server.admin.patch(f"/admin/users/{name}", json={"class_name": f"{name} 班"}).raise_for_status()

    teacher = browsing.open(f"/admin/problems/{problem}", server.admin, timezone_id=ZONE)
    press(teacher, "Hide")
    expect(teacher.locator("h1 .chip")).to_have_text("Hidden")
    teacher.goto("/admin/new-exam")
    teacher.fill("[name=title]", "Mid <b>term</b>")
    teacher.get_by_label("Problem", exact=True).fill(public)
    expect(teacher.locator("#problem-rows .notice")).to_be_visible()
    press(teacher, "Add a problem")
    teacher.get_by_label("Problem", exact=True).last.fill(problem)
    teacher.get_by_label("Points").last.fill("40")
    teacher.fill("[name=opens_at]", as_typed(in_minutes(-5)))
    teacher.fill("[name=closes_at]", as_typed(in_minutes(120)))
    teacher.fill("[name=duration_min]", "30")
    teacher.fill("[name=participants]", name)
    teacher.check("[name=open_scoreboard]")
    teacher.reload()
    expect(teacher.locator("#restored")).to_be_visible()
    teacher.get_by_role("button", name="Remove").first.click()
    with teacher.expect_navigation():
        teacher.get_by_role("button", name="Save").dblclick()
    [exam] = [each for each in pupil.get("/exams").json()["items"] if each["title"] == "Mid <b>term</b>"]

    page = browsing.open("/exams", pupil)
    page.clock.set_fixed_time("2001-01-01")  # the computer's own clock is wrong
    page.get_by_role("link", name="Mid <b>term</b>").click()
    expect(page.locator("main")).not_to_contain_text("求和")
    press(page, "Start now")
    expect(page.get_by_role("timer")).to_have_text(re.compile("00:2[89]"))
    page.get_by_role("link", name="1. 求和").click()
    write_code(page, ONLY_THE_SAMPLE)
    press(page, "Submit")
    expect_verdict(page, "Wrong answer")
    expect(page.locator("#left")).to_have_text("Submissions left: 49")
    expect(page.locator("#result .tile")).to_have_count(1)
    assert HINT not in page.content()

    teacher.fill("[name=text]", "Mind the <i>signs</i>")
    press(teacher, "Post")
    expect(page.get_by_role("log")).to_contain_text("Mind the <i>signs</i>")
    teacher.get_by_label("Username", exact=True).fill(name)
    teacher.fill("[name=extra_min]", "60")
    press(teacher, "Set")
    expect(page.get_by_role("timer")).to_have_text(re.compile("01:2[89]"))
    expect(teacher.locator("#mistakes .chip")).to_have_text(name)
    expect(teacher.locator("#scoreboard tbody b")).to_have_text("0")

    page.goto(f"/problems/{problem}")  # leads into the exam, and to its draft
    expect_code(page, ONLY_THE_SAMPLE)
    page.goto(f"/exams/{exam['slug']}")
    teacher.fill("[name=extra_min]", "0")
    press(teacher, "Set")
    expect(teacher.locator("#timed")).to_contain_text("has 0 min")
    teacher.fill("[name=closes_at]", as_typed(in_minutes(-1)))
    press(teacher, "Move the close")
    expect(page.locator(".review")).to_contain_text(HINT)
    page.get_by_role("link", name="Scoreboard").click()
    expect(page.locator(".is-own")).to_contain_text(name)

    assert name.encode() in downloaded(teacher, lambda: press(teacher, "Grades"))
    press(teacher, "Rejudge")
    expect(teacher.locator("#outcome")).to_contain_text("queued again: 1")
    press(teacher, "Release for practice")
    expect(teacher.locator("#outcome")).to_have_text("Problems made public: 1.")

    page.close()
    scripts = []  # held back, as on a slow line, until the title has been typed
    teacher.route("**/admin_exams.js", lambda route: scripts.append(route), times=1)
    teacher.goto(f"/admin/exams/{exam['slug']}/edit", wait_until="commit")
    before = server.admin.get(f"/admin/exams/{exam['slug']}").json()
    teacher.fill("[name=title]", "Renamed")
    scripts[0].continue_()
    teacher.wait_for_load_state()
    teacher.fill("[name=participants]", "")
    teacher.get_by_label(f"{name} 班").check()
    with teacher.expect_navigation():
        press(teacher, "Save")
    changed = {"title": "Renamed", "participants": [], "classes": [f"{name} 班"]}
    assert server.admin.get(f"/admin/exams/{exam['slug']}").json() == before | changed


def test_no_submission_is_lost_or_doubled_when_the_connection_or_the_server_goes(browsing, tmp_path):
    browsing.refusals = {403}
    with Server(tmp_path) as server:
        problem, pupil = hidden_problem(server), server.register()
        exam = add_exam(server, {problem: 40}, feedback="samples")
        page = browsing.open(f"/exams/{exam}/problems/{problem}", pupil, url=server.url)

        def lose_the_answer(route):
            route.fetch()
            route.abort()

        page.route("**/api/v1/submissions?lang=en", lose_the_answer, times=1)
        write_code(page, ONLY_THE_SAMPLE)
        press(page, "Submit")
        expect_verdict(page, "Received")
        expect(page.locator("#left")).to_have_text("Submissions left: 49")

        page.route("**/api/v1/submissions?lang=en", lambda route: route.abort())
        write_code(page, A_PLUS_B)
        press(page, "Submit")
        expect(page.locator("#result")).to_contain_text("Not confirmed yet")
        page.reload()
        server.stop(signal.SIGKILL)
        expect(page.locator("#connection")).to_be_visible()
        page.unroute_all()
        server.start()
        expect_verdict(page, "Received")
        expect(page.locator("#connection")).to_be_hidden()
        expect(page.locator("#left")).to_have_text("Submissions left: 48")

        page.route(f"**/problems/{problem}?lang=en", lambda route: route.abort())  # so that Submit stays
        close_exam(server, exam)
        expect(page.locator(".exam-clock")).to_have_text("Over")
        press(page, "Submit")
        expect(page.locator("#result")).to_have_text("Not submitted. Your time for this exam is over.")
        assert pupil.get(f"/exams/{exam}").json()["total"] == 40
        page.close()
    browsing.errors = [error for error in browsing.errors if "net::ERR_" not in error]


def test_a_mock_paper_on_a_phone_in_chinese(browsing, server):
    problem = hidden_problem(server, visibility="public", statement="求 $a + b$。")
    page = browsing.open("/mock", server.register(), locale="zh-CN", **PHONE)
    page.get_by_text("或者自己选题").click()
    page.check(f"[value={problem}]")
    press(page.locator("form", has=page.locator(f"[value={problem}]")), "开始作答")
    page.wait_for_url("**/exams/*")
    page.goto("/mock")
    expect(page.locator("main form")).to_have_count(0)
    page.get_by_role("link", name="继续作答").click()
    page.get_by_role("link", name="1. 求和").click()
    page.fill("#source", ONLY_THE_SAMPLE)
    press(page, "提交")
    expect_verdict(page, "答案错误")
    assert fits(page) and english_in(page) == []
    with page.expect_navigation():
        page.locator(".exam-title").click()
    press(page, "交卷")
    expect(page.locator(".review")).to_contain_text(HINT)
    assert fits(page) and english_in(page) == []
    browsing.refusals = {404}  # the request that waits for notices may hear of the deletion
    with page.expect_navigation():
        press(page, "删除")
    expect(page.get_by_role("link", name="模拟卷", exact=True)).to_have_count(0)


def test_the_problems_appear_when_the_exam_opens(browsing, server):
    problem, pupil = hidden_problem(server), server.register()
    exam = add_exam(server, {problem: 40}, opens_at=in_minutes(30))
    page = browsing.open(f"/exams/{exam}", pupil)
    expect(page.locator(".exam-clock")).to_contain_text("Opens in")
    assert "求和" not in page.content()
    change_exam(server, exam, opens_at=in_minutes(0.03))
    expect(page.get_by_role("link", name="1. 求和")).to_be_visible()


def test_copies_are_ranked_and_shown_side_by_side(browsing, server):
    starter = program("starter", functions=2)
    problem = hidden_problem(server, starter=starter)
    own = [program(1), program(2), "# <script>\n" + program(1, disguised=True)]
    pupils = [server.register() for _ in own]
    exam = add_exam(server, [problem], title="期中考试")
    made = [
        submit(pupil, problem, starter + text, exam=exam) for pupil, text in zip(pupils, own, strict=True)
    ]
    [pair] = server.admin.get(f"/admin/exams/{exam}/similarity").json()["items"]
    assert dict(zip(pair["usernames"], pair["submissions"], strict=True)) == {
        each["username"]: each["id"] for each in made[::2]
    }
    assert pair["problem"] == problem and pair["similarity"] > 0.95

    page = browsing.open(f"/admin/exams/{exam}/similarity", server.admin, locale="zh-CN")
    page.get_by_role("link", name="对比").click()
    expect(page.locator(".notice")).to_contain_text("不能证明抄袭")
    for box, lines in zip(page.locator(".source").all(), pair["lines"], strict=True):
        expect(box.locator(".is-marked")).to_have_count(len(lines))
        assert min(lines) > starter.count("\n")
    assert english_in(page) == []


def test_own_submissions_name_an_exams_hidden_problem_and_lead_to_it(browsing, server):
    problem, pupil = hidden_problem(server), server.register()
    exam = add_exam(server, [problem], [pupil])
    submit(pupil, problem, A_PLUS_B, exam=exam)
    close_exam(server, exam)
    page = browsing.open("/submissions", pupil)
    page.get_by_role("link", name="求和").click()
    expect(page.locator("#description h1")).to_have_text("求和")


def test_a_coach_freezes_a_contest_and_lifts_the_freeze(browsing, server):
    problem, ada, bob = hidden_problem(server), server.register(), server.register()
    exam = add_exam(server, [problem], [ada, bob], open_scoreboard=True)
    teacher = browsing.open(f"/admin/exams/{exam}/edit", server.admin)
    teacher.select_option("[name=rules]", "icpc")
    teacher.fill("[name=freeze_min]", "90")
    with teacher.expect_navigation():
        press(teacher, "Save")
    for source in ONLY_THE_SAMPLE, A_PLUS_B:
        submit(ada, problem, source, exam=exam)

    page = browsing.open(f"/exams/{exam}/scoreboard", bob)
    expect(page.locator("#freeze")).to_contain_text("last 90 min")
    expect(page.locator("td.is-unsettled")).to_have_text("?2")
    press(teacher, "Lift the freeze")
    expect(page.locator("td.is-solved")).to_have_text(re.compile(r"★6\d min−1"), timeout=20_000)
    expect(page.locator("#freeze")).to_be_empty()
