"""In Chromium: nothing that a teacher typed, edited or was given is lost."""

import re

from playwright.sync_api import expect

from app.accounts.auth import SESSION_COOKIE
from tests.app.accounts.test_rosters import workbook
from tests.app.web.browsing import as_file, downloaded, press, send_form
from tests.app.web.test_admin import rows_of
from tests.judge.packages.building import zipped
from tests.support.server import A_PLUS_B, ADMIN_TOKEN, Server, submit, sum_problem


def test_upload_asks_before_replacing_and_overwriting_then_offers_the_rejudge(browsing, server):
    slug, pupil = server.add_problem(), server.register()
    id = submit(pupil, slug, "print(3 if input() == '1 2' else 11)")["id"]
    server.admin.patch(f"/admin/problems/{slug}", json={"statement": {"und": "Mended."}, "listed": False})
    page, questions = browsing.open("/admin", server.admin), []
    page.on("dialog", lambda dialog: questions.append(dialog.message))
    package = zipped({"1.in": "5 6\n", "1.out": "11\n", "statement.md": "Add."})
    page.set_input_files("[name=package]", as_file(f"{slug}.zip", package))
    press(page, "Check and publish")
    expect(page.locator("#report li")).to_have_text(["the statement"])
    assert questions[0].startswith("“Sum” has this short name.")
    assert pupil.get(f"/problems/{slug}").status_code == 404

    press(page, "Publish and undo these edits")
    press(page, "Rejudge now")
    expect(page.locator("#report")).to_contain_text("The rejudge is done")
    expect(page.locator("[data-changes]")).to_contain_text("Changed the hidden cases: 1 added, 2 removed")
    expect(page.locator("#report")).to_contain_text("stays so until you list it again")
    assert pupil.get(f"/problems/{slug}").status_code == 404
    assert server.admin.get(f"/submissions/{id}").json()["verdict"] == "AC"


def test_roster_is_previewed_and_its_passwords_stay_until_logging_out(browsing, server):
    stranger = server.register("t2802")
    teacher = server.register("teacher.wang")
    server.admin.patch("/admin/users/teacher.wang", json={"is_admin": True})
    page = browsing.open("/admin/users?q=t280&lang=zh", teacher)
    rows = [
        ["学号", "学生姓名", "性别", "班级"],
        ["t2801", "张山", "男", "一班"],
        ["t2802", "李四", "女", "一班"],
        ["合计", 2],
    ]
    page.set_input_files("[name=roster]", as_file("class.xlsx", workbook(名单=rows)))
    press(page, "预览")
    for text in ("学生姓名", "性别", "这是合计行", "已被人自行注册"):
        expect(page.locator("#roster")).to_contain_text(text)
    assert not re.search("[A-Za-z]{3}", page.locator("#roster").inner_text())
    assert server.admin.get("/admin/users?q=t2801").json()["items"] == []

    page.get_by_label("t2802", exact=True).select_option("take_back")
    press(page, "导入")
    passwords = page.locator("#credentials code")
    expect(passwords).to_have_count(2)
    first = passwords.all_inner_texts()
    assert stranger.get("/users/me").status_code == 401
    page.goto("/admin/users?q=t2801&lang=en")
    expect(passwords).to_have_text(first)

    press(page, "Edit")
    page.fill("dialog [name=name]", "张三")
    press(page, "Save")
    expect(page.locator("#users")).to_contain_text("张三")
    page.select_option("#unused select", "一班")
    press(page, "Reissue unused passwords")
    expect(page.locator("#outcome")).to_have_text("New passwords: 2")
    expect(passwords).to_have_count(2)
    assert not set(first) & set(passwords.all_inner_texts())

    page.goto("/")
    with page.expect_navigation():
        press(page, "Log out")
    assert "passwords" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_grades_download_once_the_queue_has_judged(browsing, server):
    slug, pupil = server.add_problem(sum_problem(time_limit_ms=20_000)), server.register("late.pupil")
    id = submit(pupil, slug, "import time; time.sleep(50)", wait=0)["id"]
    browsing.refusals = {409}
    page = browsing.open("/admin/grades", server.admin)
    page.check(f"[value={slug}]")
    press(page, "Download CSV")
    expect(page.locator("#outcome")).to_contain_text("still to be judged or rejudged: 1")
    rows = rows_of(downloaded(page, lambda: pupil.post(f"/submissions/{id}/cancel")))
    assert {"Username": "late.pupil", "Name": "", "Class": "", "Sum": "0", "Total": "0"} in rows


def test_submissions_are_found_by_mistake_and_by_name(browsing, server):
    product = A_PLUS_B.replace("+", "*")
    slug = server.add_problem(sum_problem(mistakes=[{"name": "product", "source": product, "hint": "Add."}]))
    pupil = server.register("s3001")
    server.admin.patch("/admin/users/s3001", json={"name": "欧阳锋"})
    for who, source in ((pupil, product), (pupil, A_PLUS_B), (server.admin, product)):
        submit(who, slug, source)
    page = browsing.open(f"/admin/problems/{slug}", server.admin)
    page.get_by_role("link", name="product").click()
    expect(page.locator("#submissions tbody tr")).to_contain_text(["欧阳锋"])
    expect(page.locator("#submissions .verdict")).to_have_text(["Wrong answer"])
    page.goto("/admin/submissions")
    send_form(page, user="欧阳")
    expect(page.locator("#submissions .verdict")).to_have_text(["Accepted", "Wrong answer"])


def test_admin_tokens_session_ends_on_logging_out_or_replacing_the_token(browsing, tmp_path):
    with Server(tmp_path, slots=0) as server:
        page = browsing.open("/", url=server.url)

        def log_in():
            page.goto("/admin")
            page.get_by_text("Log in with the admin token").click()
            send_form(page, token=ADMIN_TOKEN)
            page.wait_for_load_state()
            [session] = (each["value"] for each in page.context.cookies() if each["name"] == SESSION_COOKIE)
            assert server.client(session).get("/admin/users").status_code == 200
            return session

        session = log_in()
        with page.expect_navigation():
            press(page, "Log out")
        assert server.client(session).get("/admin/users").status_code == 401

        session = log_in()
        page.close()
        server.stop()
        server.settings["admin_token"] = "another-admin-token-for-tests"
        server.start()
        assert server.client(session).get("/admin/users").status_code == 401
