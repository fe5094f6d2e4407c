"""A teacher on the admin pages, in Chromium."""

import csv
import io
import re
import shutil
import zipfile

from playwright.sync_api import expect

from tests.app.web.browsing import as_file, downloaded, press, send_form
from tests.support.server import A_PLUS_B, ADMIN_TOKEN, ROOT, submit, sum_problem


def rows_of(sheet):
    return list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))


def test_the_admin_token_logs_in_and_uploads_a_package(browsing, server, tmp_path):
    page = browsing.open("/admin")
    page.get_by_text("Log in with the admin token").click()
    send_form(page, token=ADMIN_TOKEN)

    browsing.refusals = {422}
    page.set_input_files("[name=package]", as_file("broken.zip", b"not a zip"))
    press(page, "Check and publish")
    expect(page.get_by_role("alert")).to_contain_text("zip")

    package = shutil.make_archive(
        tmp_path / "Largest Number", "zip", ROOT / "judge/authoring/examples/integer"
    )
    page.set_input_files("[name=package]", package)
    expect(page.locator("[name=slug]")).to_have_value("largest-number")
    page.fill("[name=time_limit_ms]", "1500")
    press(page, "Only check")
    expect(page.locator("#report")).to_contain_text("Nothing has changed yet")
    assert server.admin.get("/problems/largest-number").status_code == 404

    press(page, "Check and publish")
    for text in ("Published as version 1", "A solution passes every case", "1500 ms", "starts-from-zero"):
        expect(page.locator("#report")).to_contain_text(text)
    expect(page.locator("#problems")).to_contain_text("largest-number")
    page.get_by_role("link", name="Open the problem").click()
    expect(page.locator("h1")).to_have_text("The Largest Number (example)")


def test_a_problem_shows_its_mistakes_and_is_rejudged_exported_and_unlisted(browsing, server):
    wrong = {"product": A_PLUS_B.replace("+", "*"), "difference": A_PLUS_B.replace("+", "-")}
    mistakes = [{"name": name, "source": source, "hint": f"No {name}."} for name, source in wrong.items()]
    slug = server.add_problem(sum_problem(mistakes=mistakes, reference=A_PLUS_B))
    for name in ("product", "difference", "product"):
        submit(server.register(), slug, wrong[name])

    page = browsing.open(f"/admin/problems/{slug}", server.admin)
    expect(page.locator(".chart code")).to_have_text(["product", "difference"])
    expect(page.locator(".chart b")).to_have_text(["2 users", "1 user"])
    longer, shorter = (bar.bounding_box()["width"] for bar in page.locator(".chart rect").all())
    assert round(longer / shorter) == 2

    submit(server.register(), slug, wrong["product"])
    press(page, "Rejudge")
    expect(page.locator("[data-rejudge]")).to_contain_text("judged again: 4")
    expect(page.locator(".chart b")).to_have_text(["3 users", "1 user"])
    assert zipfile.is_zipfile(io.BytesIO(downloaded(page, page.get_by_role("link", name="Export").click)))
    page.locator("#about").get_by_role("link", name="All submissions").click()
    expect(page.locator("#submissions .verdict")).to_have_text(["Wrong answer"] * 4)

    page.go_back()
    press(page, "Unlist")
    expect(page.locator("#about .chip")).to_have_text("Unlisted")
    page.goto(f"/admin?q={slug}")
    row = page.get_by_role("row").filter(has_text=slug)
    expect(row).to_contain_text("Unlisted")
    row.get_by_role("link", name="Manage").click()
    page.wait_for_load_state()
    press(page, "List again")
    expect(page.locator("#about .chip")).to_have_count(0)
    assert server.client().get(f"/problems/{slug}").status_code == 200


def test_a_roster_gives_passwords_and_users_are_managed_and_graded(browsing, server):
    def log_in(password):
        return server.client().post("/tokens", json={"username": "s2027", "password": password})

    page = browsing.open("/admin/users?q=2027", server.admin, timezone_id="Asia/Shanghai")
    page.set_input_files("[name=roster]", as_file("class.csv", "学号,姓名\ns2027,张三\n".encode("gbk")))
    press(page, "Preview")
    press(page, "Import")
    [made] = rows_of(downloaded(page, page.get_by_role("link", name="Download CSV").click))
    assert made["name"] == "张三"
    slug = server.add_problem()
    submit(server.client(log_in(made["password"]).json()["token"]), slug, A_PLUS_B)

    press(page, "Reset password")
    expect(page.locator("#credentials code")).not_to_have_text(made["password"])
    password = page.locator("#credentials code").first.inner_text()
    assert (log_in(made["password"]).status_code, log_in(password).status_code) == (401, 201)
    page.get_by_role("button", name="Disable").dblclick(delay=300)
    expect(page.locator("#users .chip")).to_have_text(["Disabled"])
    expect(page.get_by_role("button", name="Enable")).to_be_focused()
    press(page, "Make admin")
    expect(page.locator("#users .chip")).to_have_text(["Admin", "Disabled"])
    press(page, "Remove admin")
    expect(page.locator("#users .chip")).to_have_text(["Disabled"])

    page.get_by_role("link", name="Grades").click()
    page.wait_for_load_state()
    page.check(f"[value={slug}]")
    for deadline, score in (("", "100"), ("2020-01-01T08:00", "0")):
        page.fill("#deadline", deadline)
        rows = rows_of(downloaded(page, lambda: press(page, "Download CSV")))
        assert {"Username": "s2027", "Name": "张三", "Class": "", "Sum": score, "Total": score} in rows


def test_a_users_work_is_cancelled_and_the_user_deleted_after_a_question(browsing, server):
    slug, hog = server.add_problem(sum_problem(time_limit_ms=20_000)), server.register("hog")
    ids = [submit(hog, slug, f"import time; time.sleep({seconds})", wait=0)["id"] for seconds in (50, 51)]
    page = browsing.open("/admin/users?q=hog", server.admin)
    press(page, "Cancel work")
    expect(page.locator("#outcome")).to_have_text("Submissions cancelled: 2")
    assert [hog.get(f"/submissions/{id}").json()["verdict"] for id in ids] == ["SK", "SK"]

    questions = []
    page.on("dialog", lambda dialog: questions.append(dialog.message))
    press(page, "Delete")
    expect(page.locator("#users")).to_contain_text("No user matches")
    assert "Delete hog for good? The account goes, with all its submissions" in questions[0]
    assert server.admin.get(f"/submissions/{ids[0]}").status_code == 404


def test_a_service_account_is_made_and_unmade(browsing, server):
    page = browsing.open("/admin/users?q=robot", server.admin)
    page.fill("[name=username]", "robot")
    page.check("[name=is_service]")
    press(page, "Add")
    expect(page.locator("#users .chip")).to_have_text(["Service account"])
    press(page, "Make ordinary")
    expect(page.locator("#users .chip")).to_have_count(0)
    press(page, "Make service account")
    expect(page.locator("#users .chip")).to_have_text(["Service account"])


def test_a_press_before_the_pages_script_has_come_counts(browsing, server):
    page, held = browsing.open("/login", server.admin), []
    page.route("**/admin_classes.js", lambda route: held.append(route))
    page.goto("/admin/classes", wait_until="commit")
    page.fill("[name=name]", "early birds")
    page.keyboard.press("Enter")
    held[0].continue_()
    expect(page.locator("h1")).to_contain_text("early birds")


def test_no_form_of_a_script_puts_its_fields_in_an_address_if_the_script_never_comes():
    templates = "".join(each.read_text() for each in (ROOT / "app/web/templates").rglob("*.html"))
    forms = re.findall(r"<form [^>]*data-task", templates)
    assert forms and all('method="dialog"' in each for each in forms)
