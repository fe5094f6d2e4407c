"""Nothing that a learner typed is lost, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.app.web.browsing import (
    another_tab,
    as_file,
    code_of,
    expect_code,
    expect_verdict,
    press,
    send_form,
    type_code,
    write_code,
)
from tests.support.server import A_PLUS_B, PASSWORD, submit, sum_problem

FILL_STORAGE = """() => {
  for (let size = 1 << 22, index = 0; size; ) {
    try { localStorage.setItem(index++, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
FORBID_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })"""


@pytest.fixture(scope="module")
def slug(server):
    return server.add_problem(sum_problem(starter="# start\n"))


@pytest.fixture
def page(browsing, server, slug):
    return browsing.open(f"/problems/{slug}", server.register())


def restore(page, text):
    page.locator("[data-versions]:visible").first.click()
    page.locator("#versions li", has_text=text).get_by_role("button").click()


def log_in(page, username):
    page.get_by_role("link", name="Log in", exact=True).first.click()
    send_form(page, username=username, password=PASSWORD)


def test_what_a_guest_typed_is_offered_and_replaces_no_saved_draft(browsing, server, slug):
    page = browsing.open(f"/problems/{slug}", server.register("returning"))
    write_code(page, "mine = 1")
    press(page, "Log out")
    page.wait_for_url(f"{server.url}/")
    page.goto(f"/problems/{slug}")
    type_code(page, "x")
    log_in(page, "returning")
    assert code_of(page) == "mine = 1"
    press(page, "Use that instead")
    assert code_of(page) == "# start\nx"
    press(page, "Undo")
    page.reload()
    assert code_of(page) == "mine = 1"
    restore(page, "# start")
    assert code_of(page) == "# start\nx"


def test_an_older_tab_follows_the_newer_one(page):
    write_code(page, "old = 1")
    newer = another_tab(page)
    write_code(newer, "new = 2")
    expect_code(page, "new = 2")
    type_code(page, "3")
    expect_code(newer, "new = 23")


def test_a_tab_that_missed_a_change_keeps_both_versions(page):
    type_code(page, "a")
    page.evaluate(
        "localStorage.setItem(Object.keys(localStorage).find((key) => key.includes('judge:draft:')), 'newer')"
    )
    page.keyboard.type("b")
    press(page, "Use that instead")
    assert code_of(page) == "newer"
    press(page, "Undo")
    assert code_of(page) == "# start\nab"


def test_every_replacement_can_be_undone_even_after_a_reload(browsing, server, slug):
    learner = server.register()
    id = submit(learner, slug, A_PLUS_B)["id"]
    page = browsing.open(f"/problems/{slug}", learner)
    write_code(page, "before_reset = 1")
    page.locator("#reset").dblclick()
    assert code_of(page) == "# start\n"
    press(page, "Undo")
    assert code_of(page) == "before_reset = 1"

    write_code(page, "before_file = 1")
    page.set_input_files("#file", as_file("a.py", b"before_reopening = 1"))
    expect_code(page, "before_reopening = 1")
    page.goto(f"/problems/{slug}?submission={id}")
    expect_verdict(page, "Accepted")
    type_code(page, "edited")
    page.get_by_role("link", name="中文").click()
    expect(page.locator("#submit")).to_have_text("提交")
    assert "submission" not in page.url
    assert code_of(page) == A_PLUS_B + "edited"

    page.locator(".ace_content").click()
    page.keyboard.press("Control+a")
    page.keyboard.type("oops")
    page.reload()
    for text in ("before_reset", "before_file", "before_reopening", "edited", "oops"):
        restore(page, text)
        assert text in code_of(page)


def test_my_input_outlives_a_change_of_locale_and_a_counterexample(page):
    page.get_by_role("tab", name="My input").click()
    page.fill("#stdin", "20 22")
    write_code(page, "print(0)")
    press(page, "Submit")
    press(page, "Find a small failing input")
    press(page, "Use as my input")
    expect(page.locator("#stdin")).to_have_value("1 2\n")
    press(page, "Undo")
    page.get_by_role("link", name="中文").click()
    expect(page.locator("#submit")).to_have_text("提交")
    expect(page.locator("#stdin")).to_have_value("20 22")


def test_drafts_of_the_first_release_open(browsing, server):
    slug = server.add_problem(sum_problem(languages=["python-plain"]))
    for client in (server.register(), None):
        page = browsing.open(f"/problems/{slug}", client)
        owner = page.locator("#workbench").get_attribute("data-user") or "guest"
        page.evaluate("key => localStorage.setItem(key, 'kept = 1')", f"emberjudge:draft:{owner}:{slug}")
        page.evaluate("localStorage.setItem('emberjudge:language', 'pytorch')")
        page.reload()
        assert code_of(page) == "kept = 1"


def test_with_full_storage_work_outlives_a_reload_and_is_stored_once_there_is_room(page):
    write_code(page, "short")
    page.evaluate(FILL_STORAGE)
    type_code(page, "_and_much_longer")
    expect(page.locator("#not-stored")).to_be_visible()
    page.reload()
    assert code_of(page) == "short_and_much_longer"
    expect(page.locator("#not-stored")).to_be_visible()

    page.evaluate("for (let index = 0; index < 99; index++) localStorage.removeItem(index)")
    type_code(page, "2")
    expect(page.locator("#not-stored")).to_be_hidden()
    assert code_of(another_tab(page)) == "short_and_much_longer2"


def test_with_no_storage_undo_works_and_leaving_asks_first(page):
    page.add_init_script(FORBID_STORAGE)
    page.reload()
    type_code(page, "x")
    press(page, "Reset")
    press(page, "Undo")
    assert code_of(page) == "# start\nx"
    with page.expect_event("dialog") as asked:
        page.get_by_role("link", name="中文").click()
    assert asked.value.type == "beforeunload"
