"""The editor's languages, its marks and its buttons, on a desktop and a phone, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.app.web.browsing import (
    PHONE,
    as_file,
    code_of,
    cursor_line,
    expect_code,
    expect_verdict,
    mode_of,
    press,
    type_code,
    write_code,
)
from tests.conftest import require
from tests.support.server import A_PLUS_B, PASSWORD, submit, sum_problem


def test_each_language_has_its_mode_starter_and_draft(browsing, server):
    learner = server.register()
    require(any(each["name"] == "cpp" for each in learner.get("/languages").json()["items"]), "g++")
    problem = sum_problem(languages=["python", "python-plain", "cpp"], starters={"cpp": "// start\n"})
    page = browsing.open(f"/problems/{server.add_problem(problem)}", learner)
    expect(page.locator("#language option")).to_have_count(3)
    write_code(page, "in_python = 1")
    page.select_option("#language", "cpp")
    assert (code_of(page), mode_of(page)) == ("// start\n", "c_cpp")
    page.locator(".ace_content").click()
    page.keyboard.press("Control+z")
    assert code_of(page) == "// start\n"
    write_code(page, "int in_cpp;")
    page.reload()
    assert (code_of(page), page.input_value("#language")) == ("int in_cpp;", "cpp")

    page.select_option("#language", "python-plain")
    assert (code_of(page), mode_of(page)) == ("in_python = 1", "python")
    write_code(page, "plain = 1")
    page.select_option("#language", "python")
    assert code_of(page) == "plain = 1"
    press(page, "Undo")
    assert code_of(page) == "in_python = 1"

    source = '#include <cstdio>\nint main() { puts("3"); }\n'
    page.set_input_files("#file", as_file("A.CPP", source.encode()))
    expect_code(page, source)
    press(page, "Run samples")
    expect_verdict(page, "Samples passed")
    press(page, "Undo")
    assert code_of(page) == "int in_cpp;"

    page.select_option("#language", "cpp")
    page.goto(f"/problems/{server.add_problem()}")
    assert "int main()" in code_of(page)


@pytest.mark.parametrize(
    ("language", "mode"), [("javascript", "javascript"), ("go", "golang"), ("rust", "rust")]
)
def test_a_starter_runs_as_it_is(browsing, server, language, mode):
    page = browsing.open(f"/problems/{server.add_problem()}", server.register())
    require(page.locator(f"#language [value={language}]").count(), language)
    page.select_option("#language", language)
    assert mode_of(page) == mode
    press(page, "Run samples")
    expect_verdict(page, "Wrong answer")


def test_code_follows_to_the_language_that_it_is_written_in(browsing, server):
    learner = server.register()
    require(any(each["name"] == "cpp" for each in learner.get("/languages").json()["items"]), "g++")
    page = browsing.open(f"/problems/{server.add_problem()}", learner)
    source = '#include <cstdio>\nint main() { puts("3"); }\n'
    write_code(page, source)
    press(page, "Run samples")
    expect_verdict(page, "Compile error")
    page.select_option("#language", "cpp")
    assert code_of(page) == source
    page.select_option("#language", "c")
    assert code_of(page) != source
    press(page, "Bring it here")
    assert code_of(page) == source


def test_line_numbers_stay_beside_their_lines_and_a_flood_is_cut(browsing, server):
    page = browsing.open(f"/problems/{server.add_problem()}", server.register())
    write_code(page, "\n" * 150 + "while True: print(1)")
    type_code(page, " ")
    line, number = page.locator(".ace_line").last, page.locator(".ace_gutter-cell").last
    expect(number).to_have_text("151")
    assert line.bounding_box()["y"] == pytest.approx(number.bounding_box()["y"], abs=1)
    press(page, "Run samples")
    expect(page.locator("#result")).to_contain_text("Only the start of a long text is shown.")
    assert page.locator(".is-output code").text_content() == "1\n" * 2000


def test_a_phone_goes_to_a_line_and_shows_it_above_the_keyboard(browsing, server):
    page = browsing.open(f"/problems/{server.add_problem()}", server.register(), **PHONE)
    page.fill("#source", "x = 1\n" * 60 + "1 / 0")
    press(page, "Run samples")
    page.get_by_role("button", name="Go to line 61").tap()
    assert 0 <= page.locator(".gutter .is-faulty").bounding_box()["y"] < PHONE["viewport"]["height"] / 2


def test_an_error_is_marked_where_its_line_has_gone(browsing, server):
    page = browsing.open(f"/problems/{server.add_problem()}", server.register())
    write_code(page, "x = 0\nprint(1 / x)\n")
    press(page, "Submit")
    marked = page.locator(".ace_gutter-cell.ace_error")
    expect(marked).to_have_text("2")
    write_code(page, "# two more\n# lines\nx = 0\nprint(1 / x)\n# and one\n")
    expect(page.locator("#edited")).to_be_visible()
    expect(marked).to_have_text("4")
    press(page, "Find a small failing input")
    page.locator(".counterexample [data-line]").click()
    assert cursor_line(page) == 4

    write_code(page, "x = 0\nprint(x)\n")
    with page.expect_response("**/counterexample*"):
        press(page, "Find a small failing input")
    with page.expect_event("dialog"):
        page.locator(".counterexample [data-line]").click()
    expect(marked).to_have_count(0)


def test_an_exit_code_and_a_faulty_input_are_named(browsing, server):
    page = browsing.open(
        f"/problems/{server.add_problem(sum_problem(reference=A_PLUS_B))}", server.register()
    )
    write_code(page, A_PLUS_B + "exit(7)")
    for button in ("Run samples", "Submit"):
        press(page, button)
        expect(page.locator(".case:visible .exception")).to_have_text("Exit code 7")
    expect(page.locator(".result-head")).to_contain_text("Score")
    expect(page.locator(".exception")).to_have_count(1)
    page.get_by_role("tab", name="My input").click()
    page.fill("#stdin", "1")
    press(page, "Run this input")
    expect_verdict(page, "Check your input")


def test_a_second_click_registers_logs_in_and_submits_once(browsing, server):
    slug = server.add_problem(sum_problem(time_limit_ms=20_000))
    page = browsing.open(f"/register?next=/problems/{slug}")
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))

    def send_twice(**fields):
        for name, value in fields.items():
            page.fill(f"[name={name}]", value)
        page.locator("main .primary").dblclick(delay=10)
        expect(page.locator(".account")).to_contain_text("hasty")

    send_twice(username="hasty", password=PASSWORD, again=PASSWORD)
    page.get_by_role("button", name="Log out").dblclick()
    page.wait_for_url(f"{server.url}/")
    page.goto(f"/login?next=/problems/{slug}")
    send_twice(username="hasty", password=PASSWORD)

    write_code(page, "import time; time.sleep(30)")
    page.locator("#submit").dblclick()
    expect(page.locator("#cancel")).to_be_visible()
    press(page, "Submit")
    page.locator("#cancel").dblclick()
    expect_verdict(page, "Skipped")
    names = [url.partition("?")[0].rpartition("/")[2] for url in posted]
    assert names == ["register", "logout", "login", "submissions", "cancel"]


def test_a_search_changes_no_totals(browsing, server):
    learner = server.register()
    submit(learner, server.add_problem(), A_PLUS_B)
    page = browsing.open("/", learner)
    totals = page.locator("h1 + p").inner_text()
    page.goto("/?q=attention")
    assert "solved 1 of" in totals
    expect(page.locator("h1 + p")).to_have_text(totals)


def test_a_phone_reaches_the_editor_in_one_tap_and_gets_numbers_and_indentation(browsing, server):
    sixteen = {"input": "1\n" * 16, "answer": "16\n", "sample": True}
    slug = server.add_problem(sum_problem(statement="Long.\n\n" * 200) | {"cases": [sixteen]})
    page = browsing.open(f"/problems/{slug}", server.register(), **PHONE)
    expect(page.locator(".to-editor")).to_be_in_viewport(ratio=1)
    page.tap(".to-editor")
    expect(page.locator("#source")).to_be_in_viewport(ratio=1)

    page.tap("#source")
    page.keyboard.type("if 1:\nif 2:\nx = 1\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("y\n")
    page.get_by_role("button", name="Indent less").tap()
    page.keyboard.type("z")
    expect(page.locator("#source")).to_have_value("if 1:\n    if 2:\n        x = 1\n    y\nz")
    expect(page.locator(".gutter div")).to_have_text(list("12345"))
    press(page, "Run samples")
    expect(page.locator(".gutter .is-faulty")).to_have_text("4")

    page.locator("#source").select_text()
    page.get_by_role("button", name="Indent more").dblclick()
    page.tap("#reset")
    page.get_by_role("button", name="Undo").tap()
    assert page.input_value("#source").splitlines()[::4] == [" " * 8 + "if 1:", " " * 8 + "z"]

    hidden_height = "box => box.scrollHeight - box.clientHeight"
    box = page.locator(".sample pre").first
    assert box.evaluate(hidden_height) > 0
    page.locator(".sample").get_by_role("button", name="Show all 16 lines").tap()
    assert box.evaluate(hidden_height) == 0
