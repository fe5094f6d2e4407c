import httpx2
from playwright.sync_api import expect

from tests.app.web.browsing import as_file, press
from tests.judge.packages.building import zipped


def test_a_source_file_is_read_in_the_stated_encoding(server):
    def opened(query):
        saved = "print('女')".encode("gbk")
        return httpx2.post(f"{server.url}/fragments/source{query}", content=saved, trust_env=False)

    answer = opened("?encoding=gbk")
    assert (answer.text, answer.headers["Source-Encoding"]) == ("print('女')", "GBK")
    assert opened("?encoding=punycode").status_code == 422


def test_an_admin_chooses_the_encoding_of_a_roster_and_a_package(browsing, server):
    page = browsing.open("/admin/users", server.admin)
    page.set_input_files("[name=roster]", as_file("a.csv", "username,name\nzheng.wei,郑伟\n".encode("gbk")))
    page.select_option("[name=encoding]", "GBK")
    press(page, "Preview")
    expect(page.locator("#roster")).to_contain_text("郑伟")
    expect(page.locator("#roster")).to_contain_text("GBK")

    page.goto(f"{server.url}/admin")
    page.set_input_files(
        "[name=package]", as_file("gbk.zip", zipped({"1.in": "1", "1.out": "女".encode("gbk")}))
    )
    page.select_option("[name=encoding]", "GBK")
    press(page, "Only check")
    expect(page.locator("#report")).to_contain_text(
        "1.out: added the final newline, converted from GBK to UTF-8"
    )
