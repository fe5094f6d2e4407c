"""Results that take long or have very many cases, in Chromium."""

from playwright.sync_api import expect

from app.web.case_pages import CASES_PER_PAGE
from tests.app.web.browsing import expect_verdict, press, write_code
from tests.support.server import A_PLUS_B, submit, sum_problem

# Passes the sample, raises on the first hidden case, and takes far longer than the test on the last.
SLOW = A_PLUS_B + "import time\nassert a != 2\ntime.sleep(50 * (a > 2))\n"


def test_the_verdict_and_advice_come_early_and_the_rest_can_be_skipped(browsing, server):
    slug = server.add_problem(sum_problem(time_limit_ms=20_000))
    page = browsing.open(f"/problems/{slug}", server.register())
    write_code(page, SLOW)
    press(page, "Submit")
    expect_verdict(page, "Runtime error")
    expect(page.locator(".hint")).to_contain_text("raised an exception")
    expect(page.locator("#announcement")).to_contain_text("Runtime error")
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("4")
    expect(page.locator(".tile.is-pending")).to_have_count(1)
    press(page, "Find a small failing input")
    expect(page.locator(".counterexample")).to_contain_text("passed every small input")

    press(page, "Skip the remaining cases")
    expect(page.locator(".tile.is-SK")).to_have_count(1)
    expect_verdict(page, "Runtime error")
    expect(page.locator(".result-head")).to_contain_text("1 of 3 cases passed · 1 skipped · Score 0")
    expect(page.locator("#cancel")).to_have_count(0)
    expect(page.locator(".counterexample")).to_contain_text("passed every small input")
    expect(page.locator(".meter b")).to_contain_text(["≤", "≤"])
    expect(page.locator("#case-2 h3")).to_have_text("Case 2 Runtime error")
    expect(page.locator("#mine .verdict")).to_have_text("Runtime error")


def test_a_submissions_page_cancels_it_before_any_failure(browsing, server):
    slug, learner = server.add_problem(sum_problem(time_limit_ms=20_000)), server.register()
    id = submit(learner, slug, "import time; time.sleep(50)", wait=0)["id"]
    page = browsing.open(f"/submissions/{id}", learner, locale="zh-CN")
    press(page, "跳过其余测试点")
    expect_verdict(page, "已跳过")
    expect(page.locator(".hint")).to_contain_text("不得分")
    assert learner.get(f"/submissions/{id}").json()["verdict"] == "SK"


def test_many_cases_are_drawn_a_page_at_a_time_and_not_once_for_each(browsing, server):
    count = 4 * CASES_PER_PAGE + 50
    page = browsing.open(f"/problems/{server.add_problem(sum_problem(count))}", server.register())
    drawn = []
    page.on("request", lambda request: "/fragments/submissions/" in request.url and drawn.append(request))
    write_code(page, A_PLUS_B + "assert a != 234\n")
    press(page, "Submit")
    expect(page.locator(".result-head")).to_contain_text(f"{count - 1} of {count} cases passed · Score")
    expect(page.locator(".tile")).to_have_count(CASES_PER_PAGE)
    expect(page.locator(".case:visible h3")).to_contain_text("Case 234")
    expect(page.locator("#case-page :checked")).to_have_text("Cases 201 to 300 · 1 failed")
    assert len(drawn) < count / 5

    page.select_option("#case-page", label="Cases 401 to 450")
    expect(page.locator(".tile")).to_have_count(50)
    expect(page.locator(".case:visible h3")).to_contain_text("Case 401")
