"""Forms, cookies, permissions and headers, as plain requests."""

import html
import re

import httpx2
import pytest

from app.accounts.auth import CSRF_HEADER, SESSION_COOKIE, csrf_token
from tests.app.web.browsing import token_of
from tests.judge.problems import REJECTING_CHECKER
from tests.support.exams import plan
from tests.support.server import A_PLUS_B, PASSWORD, Server, submit, sum_problem

NEW = {"password": PASSWORD, "again": PASSWORD}


def post_form(web, path, headers=None, **fields):
    token = re.search(r'name="csrf" value="(\w+)"', web.get(path).text)[1]
    return web.post(path, data={"csrf": token} | fields, headers=headers)


def alert_of(response):
    return html.unescape(re.search(r'role="alert">(.*?)</p>', response.text)[1])


def become(web, client):
    web.cookies.set(SESSION_COOKIE, token_of(client))
    return {CSRF_HEADER: csrf_token(token_of(client)), "X-Requested-With": "emberjudge"}


def test_the_language_follows_the_browser_until_one_is_chosen(web):
    assert "题库" in web.get("/", headers={"Accept-Language": "zh-CN,en;q=0.8"}).text
    assert "题库" not in web.get("/?lang=fr").text
    web.get("/?lang=zh")
    assert "题库" in web.get("/", headers={"Accept-Language": "en"}).text


def test_search_finds_a_tag_by_its_chinese_name(web, server):
    tagged, other = (server.add_problem(sum_problem(tags=[tag])) for tag in ("matrices", "graphs"))
    found = re.findall(r'href="/problems/([\w-]+)"', web.get("/?lang=zh&q=矩阵").text)
    assert tagged in found and other not in found


def test_a_long_list_has_further_pages(web, server):
    learner = server.register()
    batch = [{"problem": server.add_problem(sum_problem(1)), "source": "("}] * 51
    learner.post("/submissions/batch?wait=60", json={"submissions": batch}).raise_for_status()
    become(web, learner)
    following = re.search(r'rel="next" href="(.*?)"', web.get("/submissions?problem=&verdict=CE").text)[1]
    assert web.get(html.unescape(following)).text.count('href="/submissions/') == 1


def test_cookies_are_guarded_and_secure_only_over_https(web):
    plain = post_form(web, "/register", username="cookie", **NEW).headers["set-cookie"]
    assert "HttpOnly" in plain and "SameSite=lax" in plain
    assert "Secure" not in plain and "Max-Age" not in plain
    web.cookies.clear()
    proxied = {"X-Forwarded-Proto": "https"}
    kept = post_form(web, "/login", proxied, username="cookie", remember="on", **NEW).headers["set-cookie"]
    assert "Secure" in kept and "Max-Age" in kept


def test_nothing_changes_without_the_csrf_token(web, server):
    for path in ("/login", "/register"):
        web.cookies.clear()
        assert web.post(path, data={"username": "forged", "csrf": csrf_token(""), **NEW}).status_code == 403
        assert post_form(web, path, username="forged", csrf="错", **NEW).status_code == 403
    become(web, server.admin)
    for path in ("/logout", "/account", "/fragments/roster", "/fragments/problems/int8-matmul/runs"):
        assert web.post(path).status_code == 403, path


def test_a_form_that_is_sent_twice_shows_no_failure(web):
    token = re.search(r'name="csrf" value="(\w+)"', web.get("/register").text)[1]
    form = {"csrf": token, "username": "Twice", **NEW}
    for path in ("/register", "/login"):
        assert web.post(path, data=form).status_code == 303
        assert web.post(path, data=form).status_code == 303
        assert web.post(path, data=form | {"username": "another"}).status_code == 403
        web.cookies.delete(SESSION_COOKIE)


@pytest.mark.parametrize("away", ["//a.test", "https://a.test", "/\\a.test", "/\t/a.test", "javascript:1"])
def test_logging_in_never_leads_to_another_site(web, server, away):
    become(web, server.admin)
    assert web.get("/login", params={"next": away}).headers["location"] == "/"


def test_changing_a_password_and_logging_out(web, server):
    elsewhere = server.register("changer")
    post_form(web, "/login", username="changer", password=PASSWORD)
    change = {"new_password": "another phrase", "again": "another phrase"}
    assert alert_of(post_form(web, "/account?lang=zh", old_password="no", **change)) == "原密码不正确。"
    assert post_form(web, "/account", old_password=PASSWORD, **change).status_code == 303
    assert elsewhere.get("/users/me").status_code == 401

    token = web.cookies[SESSION_COOKIE]
    web.post("/logout", data={"csrf": csrf_token(token)})
    assert SESSION_COOKIE not in web.cookies
    assert server.client(token).get("/users/me").status_code == 401
    assert post_form(web, "/login", username="changer", password="another phrase").status_code == 303


def test_common_refusals_read_in_chinese(web, server):
    web.get("/?lang=zh")
    learner = server.register("taken")
    for path, fields, expected in (
        ("/login", {"username": "taken", "password": "no"}, "用户名或密码不正确"),
        ("/login", {"token": "no"}, "管理员令牌不正确"),
        ("/register", {"username": "taken", **NEW}, "用户名 taken 已被占用"),
        ("/register", {"username": "a b", "password": "short"}, "开头；密码：至少要有 8 个字符"),
        ("/register", {"username": "new", "password": PASSWORD, "again": "no"}, "不一致"),
    ):
        assert expected in alert_of(post_form(web, path, **fields))
    headers = become(web, learner)
    for path, expected in (
        ("/no", "这个地址没有内容"),
        ("/problems/no", "没有找到题目"),
        ("/submissions/0", "你没有"),
    ):
        response = web.get(path)
        assert response.status_code == 404 and expected in response.text
    for source, expected in (("", "代码：不能为空"), ("#" * 300_000, "上限是 256 KiB")):
        body = {"problem": "int8-matmul", "source": source}
        assert expected in web.post("/api/v1/submissions", json=body, headers=headers).json()["detail"]
    learner.delete("/tokens/current")
    assert "重新登录" in web.post("/api/v1/submissions", json=body, headers=headers).json()["detail"]


def test_a_page_hears_plain_words_where_a_program_hears_the_apis(web, server):
    headers = become(web, server.admin)
    for changes, plain in (
        ({"title": " "}, "Title: must not be empty"),
        ({"opens_at": "soon"}, "Opens: must be a date with a time"),
        ({"feedback": "x"}, "Feedback while it runs: must be one of the choices that are offered"),
        ({"problems": [{"problem": "int8-matmul", "points": -1}]}, "Problems 1 · Points: must be"),
    ):
        body = plan(["int8-matmul"]) | changes
        heard = web.put("/api/v1/admin/exams/worded", json=body, headers=headers).json()
        raw = server.admin.put("/admin/exams/worded", json=body).json()
        assert heard["detail"].startswith(plain) and heard["code"] == raw["code"]
        assert raw["detail"].startswith(next(iter(changes)))
    stale = web.post("/api/v1/admin/drafts", json={}, headers=headers | {CSRF_HEADER: "old"})
    assert stale.status_code == 403 and "CSRF" not in stale.text and "out of date" in stale.text
    assert "Pages: " in web.get("/submissions?cursor=x").text


def test_closed_registration_and_rate_limits_say_what_to_do(tmp_path):
    with (
        Server(tmp_path, slots=0, open_registration=False, failed_login_rate="1/hour") as closed,
        httpx2.Client(base_url=closed.url, headers={"Accept-Language": "zh"}, trust_env=False) as web,
    ):
        assert "请向老师索取账号" in web.get("/register").text
        for fields in ({"username": "a", "password": "b"}, {"token": "no"}):
            post_form(web, "/login", **fields)
            assert "秒后再试" in alert_of(post_form(web, "/login", **fields))


def test_pages_are_for_their_owners_and_admins(web, server):
    theirs = submit(server.register(), server.add_problem(), A_PLUS_B)["id"]
    assert (
        web.get("/submissions?verdict=AC").headers["location"] == "/login?next=%2Fsubmissions%3Fverdict%3DAC"
    )
    headers = become(web, server.register())
    for path in (f"/submissions/{theirs}", f"/fragments/submissions/{theirs}"):
        assert web.get(path).status_code == 404
    for path in ("", "/users", "/submissions", "/grades", "/problems/int8-matmul"):
        assert web.get(f"/admin{path}").status_code == 403
    for path in ("roster", "passwords", "drafts/" + "0" * 32 + "/preview"):
        assert web.post(f"/fragments/{path}", headers=headers).status_code == 403
    assert web.get(f"/fragments/jobs/{32 * '0'}").status_code == 403


def test_no_page_shows_a_hidden_case(web, server):
    cases = [{"input": "1 2", "answer": "3", "sample": True}, {"input": "987654 1", "answer": "987655"}]
    slug, learner = server.add_problem(sum_problem(cases=1) | {"cases": cases}), server.register()
    id = submit(learner, slug, "print(input())")["id"]
    become(web, learner)
    for path in (f"/problems/{slug}", f"/submissions/{id}"):
        assert "98765" not in web.get(path).raise_for_status().text


def test_only_an_admins_page_has_the_checkers_message_and_hidden_cases_figures(web, server):
    slug, learner = server.add_problem(sum_problem(checker=REJECTING_CHECKER)), server.register()
    id = submit(learner, slug, "print(0)")["id"]
    for client, is_admin in ((learner, False), (server.admin, True)):
        become(web, client)
        page = web.get(f"/submissions/{id}").raise_for_status().text
        assert ("wanted 7" in page, "secret/2" in page, "≤" not in page) == (is_admin,) * 3


def test_a_problems_page_states_its_rules(web, server):
    assert "50 points if all its cases pass" in web.get("/problems/multi-scale-attention").text
    assert (
        "at most 0.001" in web.get(f"/problems/{server.add_problem(sum_problem(float_tolerance=1e-3))}").text
    )


def test_pages_have_a_strict_policy_and_files_are_revalidated(web):
    for path in ("/", "/no"):
        policy = web.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
    for path in ("/static/js/site.js", "/static/ace/ace.js"):
        first = web.get(path)
        assert first.headers["cache-control"] == "no-cache"
        assert web.get(path, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
