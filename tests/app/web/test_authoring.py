"""A teacher in the problem editor, in Chromium."""

import re

from playwright.sync_api import expect

from tests.app.authoring.test_drafts import Draft
from tests.app.web.browsing import PHONE, another_tab, as_file, expect_verdict, press, write_code
from tests.app.web.test_chinese import english_in
from tests.judge.authoring.test_strengthening import LESS
from tests.support.installation import get, unique
from tests.support.server import A_PLUS_B, sum_problem

WITHOUT_SIGNS = "a, b = map(int, input().split())\nprint(abs(a) + abs(b))\n"
PASTE_AN_IMAGE = """async (field) => {
  const canvas = new OffscreenCanvas(40, 20);
  canvas.getContext("2d").fillRect(0, 0, 40, 20);
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([await canvas.convertToBlob()], "image.png"));
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
DROP_A_CASE = """(zone) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File(["1\\n7"], "sample1.in"));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def go(page, part):
    tab = page.locator(f"#parts [data-part={part}]")
    tab.press("Enter")
    expect(tab).to_have_attribute("aria-current", "page")


def field(page, name):
    return page.locator(f'[data-field="{name}"]')


def expect_state(page, state):
    expect(page.locator("#saving")).to_have_attribute("data-state", state)


def test_the_cases_that_verifying_offers_are_added_with_a_click(server, browsing):
    draft = Draft(server)
    draft.type({f"file:{path}": text for path, text in LESS.items()})
    draft.type({"file:data/secret/1.in": "3 8\n", "file:data/secret/2.in": "8 3\n"})
    page = browsing.open(f"{draft.path}?part=cases", server.admin)
    press(page, "Verify")
    expect(page.locator("#offers")).to_contain_text("`a <= b` for `a < b`", timeout=60_000)
    press(page, "Add these cases")
    expect(field(page, "file:data/secret/mutant-01.ans")).to_have_value("no\n", timeout=60_000)
    expect(page.locator("#findings")).to_contain_text("catch 4 of 4")
    expect(page.locator("#offers")).to_have_count(0)


def test_a_problem_is_made_from_nothing_solved_mended_and_rejudged(installation, browsing):
    server, slug = installation.serve_and_judge(), "sum"
    page = browsing.open("/admin", server.admin, server.url, viewport={"width": 1366, "height": 900})
    press(page, "New problem")
    page.get_by_label("Title").fill("Sum")
    statement = field(page, "file:statement/problem.en.md")
    statement.fill("Print $a^1 + b$.\n\n")
    statement.evaluate(PASTE_AN_IMAGE)
    expect(page.locator(".preview msup")).to_be_visible()
    expect(page.locator(".preview img")).to_have_js_property("naturalWidth", 40)

    go(page, "programs")
    page.locator("[data-add-program=reference]").click()
    expect(page.locator(".ace_text-input")).to_be_focused()
    page.keyboard.insert_text(A_PLUS_B)
    go(page, "mistakes")
    press(page, "Add a mistake")
    page.get_by_label("Hint · English").fill("Add, do not multiply.")
    write_code(page, A_PLUS_B.replace("+", "*"))
    go(page, "cases")
    field(page, "file:data/sample/01.in").fill("1 2")
    files = {"1.in": "5 6\r\n".encode("utf-16"), "1.out": b"12", "2.in": b"7 8" + b" " * 20_000}
    page.set_input_files("#case-files", [as_file(*each) for each in files.items()])
    expect(field(page, "file:data/secret/1.in")).to_have_value("5 6\n")
    expect(field(page, "file:data/secret/2.in")).to_have_count(0)
    with page.expect_response("**/verify*"):
        press(page, "Verify")
    page.reload()
    expect(page.locator("[data-place='case:secret/1'] .mark")).to_contain_text("expected '12', got '11'")
    field(page, "file:data/secret/1.ans").fill("")
    press(page, "Fill in missing answers")
    expect(field(page, "file:data/secret/1.ans")).to_have_value("11\n")

    go(page, "try")
    write_code(page, "a, b = input().split()\nprint(int(a) * int(b))")
    press(page, "Submit")
    expect(page.locator("#trial .hint")).to_contain_text("Add, do not multiply.")
    page.get_by_label("Short name").fill(slug)
    page.select_option("[name=visibility]", "public")
    press(page, "Publish")
    expect(page.locator("[data-published]")).to_contain_text("Published as version 1.")

    learner = browsing.open(f"/problems/{slug}", server.register(), server.url)
    expect(learner.locator(".prose img")).to_have_js_property("naturalWidth", 40)
    write_code(learner, WITHOUT_SIGNS)
    press(learner, "Submit")
    expect_verdict(learner, "Accepted")

    page.goto(f"/admin/problems/{slug}")
    press(page, "Edit")
    expect(page.get_by_label("Title")).to_have_value("Sum")
    go(page, "cases")
    press(page, "Add a hidden case")
    expect(field(page, "file:data/secret/3.in")).to_be_focused()
    page.keyboard.type("-1 5")
    press(page, "Publish")
    press(page, "Rejudge now")
    expect(page.locator("[data-rejudge]")).to_contain_text("judged again: 1")
    learner.goto("/submissions")
    expect(learner.locator("tbody .verdict")).to_have_text("Wrong answer")

    page.goto(f"/admin/problems/{slug}")
    page.get_by_role("link", name="Version 2").click()
    expect(page.locator("#changes ins")).to_have_text(["+4", "+-1 5"])
    page.get_by_role("link", name="Older").click()
    page.wait_for_load_state()
    press(page, "Restore")
    expect(page.locator("#versions tbody a")).to_have_count(3)
    expect(page.get_by_role("button", name="Rejudge now")).to_be_visible()


def open_editor(browsing, server, problem, **options):
    slug = server.add_problem(problem)
    draft = server.admin.post("/admin/drafts", json={"problem": slug}).json()["id"]
    return browsing.open(f"/admin/drafts/{draft}", server.admin, **options), slug


def test_a_program_has_its_line_numbers_on_a_phone_before_it_is_edited(browsing, server):
    page, _ = open_editor(browsing, server, sum_problem(reference=A_PLUS_B), **PHONE)
    go(page, "programs")
    expect(page.locator(".gutter").first.locator("div")).to_have_text(["1", "2", "3"])


def test_image_goes_into_the_text_beside_its_button(browsing, server):
    page, slug = open_editor(browsing, server, sum_problem(editorial={"en": "Add."}, reveal="never"))
    editorial = page.locator(".previewed", has=field(page, "file:solution/solution.en.md"))
    editorial.locator("[data-image]").set_input_files(as_file("plot.png", page.screenshot()))
    expect(editorial.locator(".preview img")).to_be_visible()
    name = editorial.locator(".preview img").get_attribute("src").rpartition("/")[2]
    press(page, "Publish")
    expect(page.locator("[data-changes]")).to_contain_text("Changed the editorial (English).")
    assert server.admin.get(f"/problems/{slug}/images/{name}").is_success
    assert server.client().get(f"/problems/{slug}/images/{name}").status_code == 404


def test_another_tab_and_a_lost_connection_lose_nothing(browsing, server):
    browsing.refusals = {409}
    mine, _ = open_editor(browsing, server, sum_problem())
    theirs, name = another_tab(mine), "file:statement/problem.en.md"
    expect(field(mine, name)).to_be_visible()
    field(theirs, name).fill("Theirs.")
    expect_state(theirs, "saved")
    field(mine, name).fill("Mine.")
    expect(mine.locator("#unsaved pre")).to_have_text(["Theirs.", "Mine."])
    mine.reload()
    expect(field(mine, name)).to_have_value("Mine.")
    press(mine, "Save mine")
    expect_state(mine, "saved")

    def lose_the_answer(route):
        route.fetch()
        route.fulfill(status=502)

    browsing.refusals.add(502)
    mine.route("**/field*", lose_the_answer)
    field(mine, name).fill("Stored, but not known to be.")
    expect_state(mine, "offline")
    field(mine, name).fill("Typed offline.")
    mine.close()
    theirs.reload()
    expect(field(theirs, name)).to_have_value("Typed offline.")
    expect_state(theirs, "saved")
    draft = theirs.get_attribute("#draft", "data-id")
    assert get(server.admin, f"/admin/drafts/{draft}/field", name=name)["value"] == "Typed offline."


def test_the_editor_and_the_versions_in_chinese(browsing, server):
    mistakes = [{"name": "乘", "source": A_PLUS_B.replace("+", "*"), "hint": "是加法。"}]
    problem = sum_problem(30, title="求和", statement="求和。", reference=A_PLUS_B, mistakes=mistakes)
    page, slug = open_editor(browsing, server, problem, locale="zh-CN")
    for part in ("statement", "cases", "programs", "mistakes", "files", "try", "settings"):
        go(page, part)
        assert english_in(page) == [], part
    page.get_by_label("内存限制").fill("0")
    press(page, "检查")
    expect(page.locator("[data-place=memory_limit_mb] .mark")).to_be_visible()
    page.get_by_label("内存限制").fill("128")
    go(page, "cases")
    answer = page.locator("[data-field^='file:data/secret/'][data-field$='.ans']").first
    answer.fill("0")
    press(page, "检查")
    expect(page.locator("#findings .is-error")).to_contain_text("隐藏测试点")
    assert not re.search("secret|accepted|reference", page.inner_text("#findings"))
    answer.fill("")
    go(page, "settings")
    page.locator("#languages [value=python]").check()
    page.get_by_label("输出比较方式").select_option(label="数值误差不超过 0.001")
    press(page, "发布")
    expect(page.locator("[data-published]")).to_be_visible()
    assert english_in(page) == []
    live = get(server.admin, f"/problems/{slug}")
    assert (live["languages"], live["comparison"]["absolute_tolerance"]) == (["python"], 0.001)
    page.goto(f"/admin/problems/{slug}/versions/2")
    assert english_in(page) == []


def test_cases_are_dropped_generated_and_removed_a_file_is_mended_and_the_draft_discarded(browsing, server):
    title, page = unique("Largest"), browsing.open("/admin", server.admin)
    press(page, "New problem")
    page.get_by_label("Title").fill(title)
    go(page, "cases")
    page.locator(".dropzone").evaluate(DROP_A_CASE)
    expect(page.locator("#case-count")).to_have_text("2")
    press(page, "Remove Sample 01")
    expect(page.locator("#case-count")).to_have_text("1")
    go(page, "programs")
    page.locator("[data-add-program=reference]").click()
    write_code(page, "input()\nprint(max(map(int, input().split())))\n")
    page.locator("[data-add-program=generator]").click()
    press(page, "Generate cases")
    expect(page.locator("#findings")).to_contain_text("Cases generated: 4.")

    go(page, "files")
    page.get_by_label("Path of a new file").fill("emberjudge.yaml")
    page.keyboard.press("Enter")
    write_code(page, "a: [")
    go(page, "cases")
    expect(page.locator("#part [role=alert]")).to_contain_text("emberjudge.yaml")
    page.goto("/admin")
    page.get_by_role("link", name=title).click()
    expect(page.get_by_label("Title")).to_have_value(title)
    press(page, "Discard the draft")
    page.wait_for_url("/admin")
    expect(page.get_by_role("link", name=title)).to_have_count(0)
