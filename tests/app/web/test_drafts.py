"""Nothing that a learner typed is lost, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from app.accounts.auth import SESSION_COOKIE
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
from tests.support.exams import add_exam, close_exam
from tests.support.server import A_PLUS_B, PASSWORD, submit, sum_problem

FILL_STORAGE = """() => {
  for (let size = 1 << 22, index = 0; size; ) {
    try { localStorage.setItem(index++, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
EMPTY_STORAGE = "for (let index = 0; index < 99; index++) localStorage.removeItem(index)"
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
    key = page.evaluate("Object.keys(localStorage).find((key) => key.includes(':draft/code/'))")
    page.evaluate("key => localStorage.setItem(key, JSON.stringify({text: 'newer', time: 1}))", key)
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


def store_as_before(page, stored, then="null"):
    """Leaves in the browser what an earlier release stored, and loads the page again."""
    for key, value in stored.items():
        text = value if isinstance(value, str) else json.dumps(value)
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"emberjudge:{key}", text])
    page.evaluate(then)
    page.reload()


def test_drafts_of_the_first_release_open(browsing, server):
    slug = server.add_problem(sum_problem(languages=["python-plain"]))
    for client in (server.register(), None):
        page = browsing.open(f"/problems/{slug}", client)
        owner = page.locator("body").get_attribute("data-user") or "guest"
        store_as_before(page, {f"draft:{owner}:{slug}": "kept = 1", "language": "pytorch"})
        assert code_of(page) == "kept = 1"


def test_a_tab_of_an_earlier_release_overwrites_no_newer_draft(page, slug):
    write_code(page, "newer = 1")
    store_as_before(page, {f"draft:{page.locator('body').get_attribute('data-user')}:{slug}": "older = 0"})
    assert code_of(page) == "newer = 1"
    restore(page, "older = 0")
    assert code_of(page) == "older = 0"


def test_a_learners_texts_of_the_second_release_open_even_in_a_full_storage(browsing, server, slug):
    learner, problem = server.register(), server.add_problem(sum_problem(visibility="hidden"))
    exam, own = add_exam(server, [problem], [learner]), learner.get("/users/me").json()["id"]
    page = browsing.open(f"/problems/{slug}", learner)
    stored = {
        f"draft:{own}:{slug}": "usual = '一'",
        f"draft:{own}:{slug}:python-plain": "plain = 2",
        f"draft:{own}:{slug}:own input": "3 4",
        f"versions:draft:{own}:{slug}": [{"text": "earlier = 0", "time": 1, "isRoutine": False}],
        f"language:{own}:{slug}": "python-plain",
        f"draft:{own}:{exam}/{problem}": "in_exam = 5",
        f"outbox:{own}:{exam}/{problem}": {
            "exam": exam,
            "problem": problem,
            "source": A_PLUS_B,
            "language": "python",
        },
        f"draft:{own + 1000}:{slug}": "anothers = 6",
    }
    store_as_before(page, stored, FILL_STORAGE)
    assert (code_of(page), page.input_value("#stdin")) == ("plain = 2", "3 4")

    page.evaluate(EMPTY_STORAGE)
    page.close()
    page = page.context.new_page()
    page.goto(f"/problems/{slug}")
    assert (code_of(page), page.input_value("#stdin")) == ("plain = 2", "3 4")
    page.select_option("#language", "python")
    assert code_of(page) == "usual = '一'"
    restore(page, "earlier = 0")
    assert code_of(page) == "earlier = 0"
    page.goto(f"/problems/{problem}")
    assert code_of(page) == "in_exam = 5"
    expect_verdict(page, "Accepted")
    kept = page.evaluate("({...localStorage})")
    assert [key for key in kept if key.startswith("emberjudge:") and ":unsaved:" not in key] == [
        "emberjudge:language"
    ]
    assert "anothers = 6" in str(kept)


def test_a_teachers_texts_of_the_second_release_open(browsing, server):
    draft = server.admin.post("/admin/drafts", json={}).json()["id"]
    page = browsing.open("/admin/new-exam", server.admin)
    own = page.locator("body").get_attribute("data-user")
    stored = {
        f"edit:{own}:exams/:title:": {"value": "期中", "over": ""},
        f"edit:{own}:exams/:open_scoreboard:on": {"value": True, "over": False},
        f"draft:{own}:{draft}": {"title.en": {"was": "", "value": "Unsent", "label": "Title"}},
        f"trial:{own}:{draft}": "tried = 1",
    }
    store_as_before(page, stored)
    expect(page.locator("[name=title]")).to_have_value("期中")
    expect(page.locator("[name=open_scoreboard]")).to_be_checked()
    page.goto(f"/admin/drafts/{draft}?part=try")
    expect(page.locator("#part h2")).to_have_text("Unsent")
    assert code_of(page) == "tried = 1"


def test_two_tabs_of_one_form_each_keep_their_text(browsing, server):
    one = browsing.open("/admin/new-exam", server.admin)
    other = another_tab(one)
    one.fill("[name=title]", "One")
    other.fill("[name=title]", "Other")
    for tab, title in ((one, "One"), (other, "Other")):
        tab.reload()
        expect(tab.locator("[name=title]")).to_have_value(title)


def test_a_tab_left_open_shows_the_next_person_nothing(browsing, server, slug):
    server.register("next.person")
    left = browsing.open(f"/problems/{slug}", server.register("first.person"))
    write_code(left, "secret = 1")
    tab = another_tab(left)
    with tab.expect_navigation():
        press(tab, "Log out")
    expect(left.locator("#logged-out")).to_be_visible()
    left.keyboard.press("Escape")
    left.keyboard.type("overwritten")
    expect(left.locator("#logged-out")).to_be_visible()
    expect(left.locator(".ace_content")).to_be_hidden()

    log_in(tab, "next.person")
    expect(left.locator(".account")).to_contain_text("next.person")
    assert code_of(left) == "# start\n"
    type_code(left, "mine")
    with tab.expect_navigation():
        press(tab, "Log out")
    log_in(tab, "first.person")
    expect(left.locator(".account")).to_contain_text("first.person")
    assert code_of(left) == "secret = 1"


def test_a_guests_text_goes_to_the_first_who_logs_in_from_any_tab(browsing, server, slug):
    server.register("guest.one"), server.register("guest.two")
    typed_in = browsing.open(f"/problems/{slug}")
    type_code(typed_in, "as_guest")
    page = typed_in.context.new_page()
    typed_in.close()
    for username in ("guest.one", "guest.two"):
        page.goto("/")
        log_in(page, username)
        if username == "guest.two":
            page.goto(f"/problems/{slug}")
            assert code_of(page) == "# start\n"
        with page.expect_navigation():
            press(page, "Log out")
    page.goto(f"/problems/{slug}")
    assert code_of(page) == "# start\n"
    log_in(page, "guest.one")
    assert code_of(page) == "# start\nas_guest"


def test_a_guests_text_of_another_day_goes_to_nobody_who_has_not_seen_it(browsing, server, slug):
    server.register("another.day")
    page = browsing.open(f"/problems/{slug}")
    type_code(page, "yesterday")
    page.goto("/")
    page.context.clear_cookies()  # as closing the browser does
    log_in(page, "another.day")
    page.goto(f"/problems/{slug}")
    assert code_of(page) == "# start\n"


def test_an_ended_session_asks_to_log_in_and_then_the_page_goes_on(browsing, server, slug):
    browsing.refusals = {401}
    learner = server.register("timed.out")
    page = browsing.open(f"/problems/{slug}", learner)
    write_code(page, A_PLUS_B)
    page.context.clear_cookies(name=SESSION_COOKIE)
    press(page, "Submit")
    with page.expect_popup() as opened:
        press(page, "Log in again")
    opened.value.fill("[name=username]", "timed.out")
    opened.value.fill("[name=password]", PASSWORD)
    with opened.value.expect_event("close"):
        opened.value.locator("main .primary").click(no_wait_after=True)
    expect_verdict(page, "Accepted")
    assert code_of(page) == A_PLUS_B and len(learner.get("/submissions").json()["items"]) == 1
    with page.expect_navigation():
        press(page, "Log out")
    expect(page.locator(".account")).to_contain_text("Log in")


def test_code_follows_from_an_exam_to_practice_and_never_into_one(browsing, server):
    learner, problem = server.register(), server.add_problem()
    page = browsing.open(f"/problems/{problem}", learner)
    write_code(page, "practised = 1")
    exam = add_exam(server, [problem], [learner], feedback="samples")
    id = submit(learner, problem, "print(3)", exam=exam)["id"]
    page.reload()
    assert "practised" not in code_of(page)
    write_code(page, A_PLUS_B)
    press(page, "Submit")
    expect(page.locator("#result")).to_contain_text("Until the exam is over")
    close_exam(server, exam)
    expect(page.locator("#time-is-up")).to_contain_text("Time is up")
    expect(page.locator("#result")).to_contain_text("3 of 3 cases passed")
    page.get_by_role("link", name="Practise this problem").click()
    page.wait_for_url(f"{server.url}/problems/{problem}")
    assert code_of(page) == A_PLUS_B
    press(page, "Undo")
    assert code_of(page) == "practised = 1"

    page.goto(f"/submissions/{id}")
    page.get_by_role("link", name="Open in the editor").click()
    expect_code(page, "print(3)")
    write_code(page, A_PLUS_B)
    press(page, "Submit")
    expect_verdict(page, "Accepted")

    server.admin.patch(f"/admin/problems/{problem}", json={"listed": False}).raise_for_status()
    page.reload()
    expect(page.locator("#actions")).to_contain_text("takes no more submissions")
    expect(page.locator("#submit")).to_have_count(0)


def test_an_unlisted_problems_submission_has_no_dead_link(browsing, server):
    learner, problem = server.register(), server.add_problem()
    id = submit(learner, problem, "print(3)")["id"]
    server.admin.patch(f"/admin/problems/{problem}", json={"listed": False}).raise_for_status()
    page = browsing.open(f"/submissions/{id}", learner)
    expect(page.locator("main")).to_contain_text("no longer offered")
    expect(page.locator(f"a[href*='{problem}']")).to_have_count(0)


def test_with_full_storage_work_outlives_a_reload_and_is_stored_once_there_is_room(page):
    write_code(page, "short")
    page.evaluate(FILL_STORAGE)
    type_code(page, "_and_much_longer")
    expect(page.locator("#not-stored")).to_be_visible()
    page.reload()
    assert code_of(page) == "short_and_much_longer"
    expect(page.locator("#not-stored")).to_be_visible()

    page.evaluate(EMPTY_STORAGE)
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
