"""A learner on a function problem's page, in Chromium."""

from playwright.sync_api import expect

from tests.app.web.browsing import code_of, expect_verdict, press, write_code
from tests.support.functions import CHATTY_WRONG_AXIS, SOFTMAX, softmax_problem


def test_from_the_signature_through_a_counterexample_to_a_right_value(browsing, server):
    page = browsing.open(f"/problems/{server.add_problem(softmax_problem())}", server.register())
    expect(page.locator("#signature")).to_contain_text("def softmax(x, axis):")
    expect(page.locator(".sample .is-input code")).to_have_text("x = [[1, 2], [3, 1]]\naxis = 1")
    assert code_of(page).startswith("def softmax(x, axis):")
    assert "cpp" not in page.locator("#language option").evaluate_all("all => all.map(each => each.value)")

    write_code(page, CHATTY_WRONG_AXIS)
    press(page, "Submit")
    expect_verdict(page, "Wrong answer")
    expect(page.locator("#case-1 .difference")).to_contain_text("result[0][0] is 0.119")
    expect(page.locator("#case-1 .is-output code")).to_contain_text("[[0.119")
    expect(page.locator("#case-1 .is-printed code")).to_have_text("shape (2, 2)")

    page.locator(".hint button").click()
    press(page, "Use as my input")
    expect(page.locator("#stdin")).to_have_value("x = [[1, 2], [3, 1]]\naxis = 1")
    write_code(page, SOFTMAX)
    press(page, "Run this input")
    expect_verdict(page, "The output is right")

    page.get_by_role("tab", name="My input").click()
    page.fill("#stdin", "axis = 0, x = [(1, 2), (True, 4)]")
    press(page, "Run this input")
    expect(page.locator("#result .is-input code")).to_have_text("x = [[1, 2], [true, 4]]\naxis = 0")

    page.get_by_role("tab", name="My input").click()
    page.fill("#stdin", "[[1, 2]]")
    press(page, "Run this input")
    expect_verdict(page, "Not run")
    expect(page.locator("#result")).to_contain_text("one item for each parameter: [x, axis]")
