"""Whatever anyone writes stays text, on every page that shows it."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.app.web.browsing import as_file, code_of, expect_verdict, press, send_form, write_code
from tests.support.server import submit

HOSTILE = "\"'></textarea></title></script><img/class=evil/src=x/onerror=alert(1)>{{7*7}}%s"
PRINTS_IT = f"import sys\nprint({HOSTILE!r} + '!')\nprint({HOSTILE!r}, file=sys.stderr)\n"


def expect_as_text(page, selector):
    expect(page.locator(selector).first).to_contain_text(HOSTILE)
    expect(page.locator("[onerror], [href^='javascript']")).to_have_count(0)


def test_in_a_problem_and_in_a_programs_source_and_output(browsing, server):
    problem = {
        "title": HOSTILE,
        "statement": f"{HOSTILE}\n\n[link](javascript:alert(1)) $\\text{{<img src=x onerror=alert(1)>}}$",
        "editorial": HOSTILE,
        "starter": HOSTILE,
        "tags": [HOSTILE],
        "cases": [{"input": HOSTILE, "answer": HOSTILE, "sample": True}, {"input": "2", "group": HOSTILE}],
        "reference": f"print({HOSTILE!r})\n# {HOSTILE}",
        "mistakes": [{"name": "shouting", "source": PRINTS_IT, "hint": HOSTILE}],
    }
    slug = server.add_problem(problem)
    submit(server.register(), slug, PRINTS_IT)
    page = browsing.open(f"/problems/{slug}", server.admin)
    assert page.title().startswith(HOSTILE)
    assert code_of(page) == HOSTILE
    for selector in ("h1", "a.chip", ".prose", ".sample", "#editorial .prose", "#editorial .source"):
        expect_as_text(page, selector)

    press(page, "Run samples")
    expect_verdict(page, "Compile error")
    expect_as_text(page, "#result .text-box")
    write_code(page, f"{PRINTS_IT}# {HOSTILE}")
    press(page, "Submit")
    press(page, "Find a small failing input")
    for selector in (
        ".hint",
        ".tiles",
        ".difference",
        ".is-output mark",
        "#case-1 > .text-box",
        ".counterexample",
    ):
        expect_as_text(page, selector)

    for path, selector in (
        (page.locator(".result-head a").get_attribute("href"), "#source"),
        (f"/?q={quote(HOSTILE)}", "tbody"),
        (f"/?q=no+{quote(HOSTILE)}+such", ".empty"),
        ("/submissions", "tbody"),
        (f"/admin?q={slug}", "#problems"),
        ("/admin/grades", ".choices"),
        (f"/admin/submissions?problem={slug}", "tbody"),
        (f"/admin/problems/{slug}", ".chart"),
    ):
        page.goto(path)
        expect_as_text(page, selector)
    page.goto(f"/admin/problems/{slug}/versions/1")
    expect_as_text(page, "#changes")
    page.goto(f"/admin/drafts/{server.admin.post('/admin/drafts', json={'problem': slug}).json()['id']}")
    page.locator(".previewed textarea").first.fill(f"{HOSTILE} again")
    expect(page.locator(".preview").first).to_contain_text("again")
    expect_as_text(page, ".preview")
    server.admin.delete(f"/admin/problems/{slug}")


def test_in_names_and_addresses(browsing, server):
    browsing.refusals = {401, 404, 422}
    page = browsing.open(f"/login?next={quote(HOSTILE)}")
    send_form(page, username=HOSTILE, password=HOSTILE)
    expect(page.locator("[name=username]")).to_have_value(HOSTILE)
    page.goto("/register")
    send_form(page, username=HOSTILE, password=HOSTILE, again=HOSTILE)
    expect(page.get_by_role("alert")).to_contain_text("Username: must be")
    page.goto("/problems/" + quote("<img src=x onerror=alert(1)>"))
    expect(page.locator("main")).to_contain_text("<img src=x onerror=alert(1)>")

    page = browsing.open(f"/admin/users?q={quote(HOSTILE)}", server.admin)
    roster = f"username,name,x{HOSTILE}\nmallory,x{HOSTILE}\nTotal,x{HOSTILE}\n"
    page.set_input_files("[name=roster]", as_file("a.csv", roster.encode()))
    press(page, "Preview")
    for selector in ("#roster fieldset", "#left-out", "#listed"):
        expect_as_text(page, selector)
    press(page, "Import")
    expect_as_text(page, "#credentials")
    page.fill("[name=username]", "trudy")
    page.fill("[name=name]", HOSTILE)
    press(page, "Add")
    expect(page.locator("#users tbody tr")).to_have_count(2)
    expect_as_text(page, "#users")
    page.goto(f"/admin/submissions?user={quote(HOSTILE)}")
    expect(page.locator("[name=user]")).to_have_value(HOSTILE)
