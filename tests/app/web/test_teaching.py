from playwright.sync_api import expect

from tests.app.authoring.test_teaching import HINT, PRODUCT, PRODUCT_TOO
from tests.app.problems.test_practice import reference_of
from tests.app.web.browsing import PHONE, expect_verdict, press, write_code
from tests.support.server import submit, sum_problem


def test_teacher_looks_into_a_group_and_its_hint_reaches_the_pupil(server, browsing):
    slug, pupil = server.add_problem(sum_problem(5)), server.register()
    submit(server.register(), slug, PRODUCT_TOO)
    id = submit(pupil, slug, f"# my secret\n{PRODUCT}")["id"]

    page = browsing.open(f"/submissions/{id}", server.admin)
    page.click("#case-3-tab")
    press(page, "Run case 3 again and show it")
    expect(page.locator("#case-3 [data-text]")).to_have_text(["3 4", "7", "12"])

    page.goto(f"/admin/problems/{slug}")
    page.get_by_role("link", name="Write hints").click()
    press(page, "Group the submissions")
    expect(page.locator(".group summary")).to_contain_text("2 users")
    expect(page.locator("[name=source]")).to_have_value(PRODUCT)
    page.wait_for_load_state()
    page.fill("[name=hint]", HINT)
    page.fill("[name=source]", "print(")
    press(page, "Verify and save")
    expect(page.locator(".group .is-error")).to_contain_text("does not compile")
    page.fill("[name=source]", PRODUCT)
    press(page, "Verify and save")
    expect(page.locator(".group .is-good")).to_contain_text("show the hint: 2")
    expect(page.locator("#taught [name=hint]")).to_have_value(HINT)

    own = browsing.open("/mistakes", pupil, **PHONE)
    expect(own.locator(".own-mistake")).to_contain_text(HINT)
    own.get_by_role("link", name=f"#{id}").click()
    expect(own.locator(".hint")).to_contain_text(HINT)
    expect(own.locator("[data-inspect]")).to_have_count(0)

    page.fill("#taught [name=hint]", "Add them.")
    press(page, "Save")
    expect(page.locator("#forgotten")).to_contain_text("The hint is saved")
    own.reload()
    expect(own.locator(".hint")).to_contain_text("Add them.")

    press(page, "Remove")
    expect(page.locator("#taught [name=hint]")).to_have_count(0)
    own.reload()
    expect(own.locator("main")).not_to_contain_text("Add them.")


def test_learner_follows_a_path_filters_the_list_and_starts_a_paper(server, browsing):
    page = browsing.open("/", server.register())
    page.locator("#next-step").get_by_role("link", name="Begin").click()
    write_code(page, reference_of("reading-input"))
    press(page, "Submit")
    expect_verdict(page, "Accepted")
    expect(page.locator("#next-problem")).to_have_attribute("href", "/problems/moving-average")

    page.goto("/paths/written-exam")
    expect(page.locator("main")).to_contain_text("1 of ")
    page.goto("/")
    expect(page.locator("#strengths")).to_contain_text("1 / 1")
    page.select_option("[name=solved]", "true")
    press(page, "Search")
    expect(page.locator("tbody tr")).to_have_count(1)

    page.get_by_role("link", name="Take a mock paper").click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Start this paper").first.click()
    expect(page.locator("h1")).to_contain_text("Mock paper 1")
    press(page, "Finish now")
    expect(page.locator("#passing")).to_contain_text("200 short of the pass mark of 200")
