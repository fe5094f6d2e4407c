"""Jobs on the admin's page, in Chromium."""

from playwright.sync_api import expect

from tests.app.authoring.test_jobs import SLOW, package
from tests.app.web.browsing import as_file, press, send_form
from tests.support.exports import fps, fps_item
from tests.support.server import ADMIN_TOKEN


def test_imports_and_uploads_survive_a_reload(browsing, server):
    page = browsing.open("/admin")
    page.get_by_text("Log in with the admin token").click()
    send_form(page, token=ADMIN_TOKEN)

    xml = fps(fps_item("<b>网页导入</b>"), fps_item("Empty", tests=[]))
    page.set_input_files("[name=collection]", as_file("set.xml", xml.encode()))
    press(page, "Import the problems")
    expect(page.locator("#imported tbody tr")).to_have_count(2)
    page.reload()
    expect(page.locator("#imported tbody tr")).to_contain_text(["<b>网页导入</b>", "no test data"])
    expect(page.locator("#problems")).to_contain_text("网页导入")

    slug = page.get_by_label("<b>网页导入</b>").get_attribute("value")
    assert server.client().get(f"/problems/{slug}").status_code == 404
    press(page, "Make them all public")
    expect(page.locator("#opened")).to_contain_text("Problems changed: 1.")
    assert server.client().get(f"/problems/{slug}").is_success
    expect(page.locator("#problems tr", has_text="网页导入")).not_to_contain_text("Hidden")
    page.get_by_label("<b>网页导入</b>").check()
    press(page, "Hide")
    expect(page.locator("#problems tr", has_text="网页导入")).to_contain_text("Hidden")

    page.set_input_files("[name=package]", as_file("slow.zip", package(200, SLOW)))
    press(page, "Check and publish")
    expect(page.locator("#report")).to_contain_text("/ 200")
    page.reload()
    expect(page.locator("#report")).to_contain_text("/ 200")
    page.locator("[data-cancel-job]").click()
    expect(page.locator("#report")).to_contain_text("cancelled")
