"""A learner on a problem's page, in Chromium."""

from playwright.sync_api import expect

from app.accounts.auth import SESSION_COOKIE
from tests.app.web.browsing import (
    CLASSROOM_HOST,
    PHONE,
    as_file,
    code_of,
    cursor_line,
    expect_verdict,
    press,
    send_form,
    write_code,
)
from tests.support.server import A_PLUS_B, PASSWORD, ROOT, Node, Server, submit, sum_problem

REFERENCE = (ROOT / "problems/causal-attention/submissions/accepted/reference.py").read_text()


def test_from_registering_through_a_hint_and_a_counterexample_to_accepted(browsing):
    page = browsing.open("/?tag=attention", locale="zh-CN")
    page.get_by_role("link", name="因果注意力计算").click()
    expect(page.locator("#description math").first).to_be_visible()
    assert "read_matrix" in code_of(page)
    unmasked = REFERENCE.replace("range(i + 1)", "range(n)")
    write_code(page, unmasked)

    page.get_by_role("link", name="注册").click()
    send_form(page, username="小明", password=PASSWORD, again=PASSWORD)
    assert code_of(page) == unmasked
    press(page, "提交")
    expect_verdict(page, "答案错误")
    expect(page.locator(".hint")).to_contain_text("整个序列")
    expect(page.locator("#case-1 mark")).to_have_text(["2.0000", "3.0000"])
    expect(page.locator(".meter")).to_contain_text(["/ 3000 ms", "/ 256 MB"])
    page.locator(".tile").last.click()
    expect(page.locator(".case:visible")).to_contain_text("隐藏测试点")

    press(page, "找一个小反例")
    expect(page.locator(".counterexample mark")).to_have_count(2)
    expect(page.locator(".worked-steps li").nth(2)).to_contain_text("注意力权重")
    expect(page.locator("#steps-summary")).to_be_visible()
    failing = page.locator(".counterexample .is-input code").text_content()
    press(page, "用作自定义输入")
    expect(page.locator("#stdin")).to_have_value(failing)
    write_code(page, REFERENCE)
    press(page, "运行这组输入")
    expect_verdict(page, "输出正确")

    page.locator(".ace_content").click()
    page.keyboard.press("Control+Enter")
    expect_verdict(page, "通过")
    assert code_of(page) == REFERENCE
    expect(page.locator("#about")).to_contain_text("已通过")
    page.get_by_role("tab", name="我的提交").click()
    expect(page.locator("#mine .verdict")).to_have_text(["通过", "答案错误"])
    page.goto("/?solved=true")
    expect(page.get_by_role("row", name="因果注意力计算")).to_contain_text("已通过")


def test_runs_on_samples_and_own_input_and_errors_point_to_their_line(browsing, server):
    slug = server.add_problem(sum_problem(reference=A_PLUS_B))
    page = browsing.open(f"/problems/{slug}", server.register())
    for source, verdict in (
        ("x = 1\n\nprint([][x])\n", "Runtime error"),
        ("x = 1\n\nif x\n", "Compile error"),
    ):
        write_code(page, source)
        expect(page.locator(".ace_editor .is-faulty")).to_have_count(0)
        press(page, "Run samples")
        expect_verdict(page, verdict)
        expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("3")
        press(page, "Go to line 3")
        assert cursor_line(page) == 3

    write_code(page, "print(3)")
    page.keyboard.press("Control+'")
    expect_verdict(page, "Samples passed")
    page.get_by_role("tab", name="My input").click()
    page.fill("#stdin", "20 22")
    press(page, "Run this input")
    expect(page.locator(".difference")).to_contain_text("expected 42, got 3")

    write_code(page, " ")
    press(page, "Submit")
    expect(page.get_by_role("alert")).to_contain_text("The editor is empty")


def test_a_queued_submission_fills_its_grid_live_across_a_restart(browsing, tmp_path):
    with Server(tmp_path) as first:
        slug = first.add_problem(sum_problem(time_limit_ms=20_000))
    with Server(tmp_path, slots=0) as idle:
        page = browsing.open(f"/problems/{slug}", idle.register(), idle.url)
        write_code(page, A_PLUS_B + "import time\ntime.sleep(60 if a == 3 else 0)\n")
        press(page, "Submit")
        expect_verdict(page, "In the queue")
        expect(page.locator(".tile.is-pending")).to_have_count(3)
    with Node(tmp_path, "serve", "--slots", 2, "--port", idle.url.rpartition(":")[2]):
        expect(page.locator(".tile.is-AC")).to_have_count(2)
        expect(page.locator(".tile.is-pending")).to_have_count(1)
        expect_verdict(page, "Judging")
        page.close()
    browsing.errors = [error for error in browsing.errors if "net::ERR_" not in error]


def test_solving_opens_the_editorial_and_an_old_submission_reopens(browsing, server):
    slug = server.add_problem(sum_problem(editorial="Just add.", reference=A_PLUS_B))
    learner = server.register()
    crashed = submit(learner, slug, "import math\nprint(1 / 0)\n")
    page = browsing.open("/submissions", learner)
    page.get_by_role("link", name="Runtime error").click()
    expect(page.locator("#source .kn")).to_have_text("import")
    expect(page.locator("#source .is-faulty")).to_have_text("print(1 / 0)")
    page.get_by_role("link", name="Open in the editor").click()
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("2")
    assert code_of(page) == crashed["source"]

    assert "Just add." not in page.content()
    write_code(page, A_PLUS_B)
    press(page, "Submit")
    page.get_by_role("tab", name="Editorial").click()
    expect(page.locator("#editorial")).to_contain_text("Just add.")
    expect(page.locator("#editorial .source")).to_be_hidden()
    page.get_by_text("Reference solution", exact=True).click()
    expect(page.locator("#editorial .source")).to_be_visible()


def test_files_open_in_any_encoding_and_the_draft_is_kept_for_its_user(browsing, server):
    page = browsing.open("/problems/int8-matmul", server.register())
    starter = code_of(page)
    for encoding in ("utf-8-sig", "utf-16", "gbk"):
        source = f"# 读入两个整数，然后求和 {encoding}\nprint(1)\n"
        page.set_input_files("#file", as_file("a.py", source.replace("\n", "\r\n").encode(encoding)))
        expect(page.locator(".ace_content")).to_contain_text(encoding)
        assert code_of(page) == source
    page.reload()
    assert code_of(page) == source
    press(page, "Reset")
    assert code_of(page) == starter
    page.keyboard.press("Control+z")
    assert code_of(page) == source

    browsing.refusals = {422}
    page.set_input_files("#file", as_file("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xff\xd8\xd8"))
    expect(page.get_by_role("alert")).to_contain_text("not text")
    press(page, "Log out")
    page.wait_for_url(f"{server.url}/")
    page.goto("/problems/int8-matmul")
    assert code_of(page) == starter


def test_the_keyboard_reaches_tabs_and_splitters_and_can_leave_the_editor(browsing, server):
    page = browsing.open(f"/problems/{server.add_problem()}", server.register())
    page.focus("#description-tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#editorial")).to_be_visible()

    page.focus("#reset")
    for key in ("Tab", "Tab", "x", "Escape", "Tab"):
        page.keyboard.press(key)
    assert code_of(page) == "    x"
    splitter = page.get_by_role("separator", name="Height of the editor")
    expect(splitter).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(splitter).to_have_attribute("aria-valuenow", "65")
    for key in ("Shift+Tab", "Control+f"):
        page.keyboard.press(key)
    expect(page.locator(".ace_search_field").first).to_be_focused()
    page.clock.install()
    for key in ("Escape", "Escape", "Shift+Tab"):
        page.keyboard.press(key)
        page.clock.run_for(50)  # Ace moves the focus again on a timer
    expect(page.locator("#reset")).to_be_focused()


def test_logging_in_and_copying_work_over_plain_http(browsing, server):
    server.register("in-class")
    url = server.url.replace("127.0.0.1", CLASSROOM_HOST)
    page = browsing.open("/login?next=/problems/causal-attention", url=url)
    assert page.evaluate("isSecureContext") is False
    send_form(page, username="in-class", password=PASSWORD)
    expect(page.locator(".account")).to_contain_text("in-class")
    readable = page.evaluate("document.cookie")
    assert SESSION_COOKIE not in readable and page.get_attribute("body", "data-csrf") not in readable

    copy = page.locator(".sample [data-copy]").nth(1)
    copy.click()
    page.get_by_role("tab", name="My input").click()
    page.fill("#stdin", "")
    page.keyboard.press("Control+v")
    expect(page.locator("#stdin")).to_have_value("2.0000\n3.0000\n")


def test_a_phone_in_the_dark_gets_a_plain_editor_and_no_sideways_scrolling(browsing, server):
    phone = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
    slug = server.add_problem()
    page = browsing.open(f"/problems/{slug}", server.admin, color_scheme="dark", **phone)
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 19, 18)")
    page.fill("#source", "x = 1\nprint(1 / 0)\n")
    press(page, "Submit")
    expect_verdict(page, "Runtime error")
    press(page, "Go to line 2")
    assert page.evaluate("source.value.slice(source.selectionStart, source.selectionEnd)") == "print(1 / 0)"

    paths = ["/", "/submissions", "/problems/multi-scale-attention", "/admin", "/admin/users"]
    for path in (page.locator(".result-head a").get_attribute("href"), *paths, f"/admin/problems/{slug}"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_formulas_wrap_on_a_phone_or_scroll_in_their_own_box(browsing, server):
    long = " + ".join(f"x_{index}" for index in range(40))
    statement = f"So ${long}$ holds.\n\n$$" + r", \qquad ".join(["y = a + b + c + d"] * 4) + "$$"
    page = browsing.open(f"/problems/{server.add_problem(sum_problem(statement=statement))}", **PHONE)
    boxes = [each.bounding_box() for each in page.locator("span.math, div.math math").all()]
    assert len(boxes) == 5 and all(box["x"] + box["width"] < PHONE["viewport"]["width"] for box in boxes)


def test_the_api_documentation_loads_from_this_server_alone(browsing, server):
    page = browsing.open("/login")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.get_by_role("link", name="API").click()
    expect(page.locator("[data-path='/api/v1/runs']")).to_be_visible()
    assert all(url.startswith(server.url) for url in requested)
