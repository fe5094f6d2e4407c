"""Walks a learner's Chinese pages, in Chromium, and looks for English and for internal names."""

import re

import pytest
from playwright.sync_api import expect

from app.web.labels import credit_label, group_labels
from judge.model.problem import Group
from tests.app.web.browsing import press, send_form, write_code
from tests.support.server import ROOT

# What is on show or can be, less programs, their output, formulas and the names of programming languages.
TEXTS = """() => {
  const page = document.body.cloneNode(true);
  page.querySelectorAll("pre, code, math, textarea, noscript, .ace_editor, #language, .clipped").forEach(
    (each) => each.replaceWith("。"),
  );
  const texts = [document.title];
  for (const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    texts.push(walker.currentNode.data);
  }
  for (const each of document.querySelectorAll(":not(option)")) {
    texts.push(each.title ?? "", each.ariaLabel ?? "", each.placeholder ?? "");
  }
  return texts;
}"""
# Three words in a row, or a name such as secret/01-small, mode1 or input_validators.
ENGLISH = re.compile(
    r"[A-Za-z]{2,}(?:,? [A-Za-z]+){2}|\b(?:sample|secret|mode\d)|[a-z]{4,}_[a-z]{4,}", re.ASCII
)
SLUGS = ["causal-attention", "int8-matmul", "multi-scale-attention"]


def english_in(page):
    return [text.strip() for text in page.evaluate(TEXTS) if ENGLISH.search(text)]


def test_the_walk_finds_english_where_it_is(browsing):
    assert "Skip to the content" in english_in(browsing.open("/"))


def test_a_guests_pages(browsing):
    browsing.refusals = {401, 404, 422}
    page = browsing.open("/", locale="zh-CN")
    for path in (
        "/?q=无",
        "/paths/interview",
        "/problems/none",
        "/nowhere",
        "/?cursor=!",
        f"/problems/{SLUGS[0]}",
        "/register",
    ):
        page.goto(path)
        assert english_in(page) == [], path
    send_form(page, username="a b", password="1", again="1")
    assert english_in(page) == []
    page.goto("/login")
    send_form(page, username="nobody", password="1")
    expect(page.get_by_role("alert")).to_be_visible()
    assert english_in(page) == []


@pytest.mark.parametrize("slug", SLUGS)
def test_solving_a_built_in_problem(browsing, server, slug):
    page = browsing.open(f"/problems/{slug}", server.register(), locale="zh-CN")

    def check(button, awaited):
        press(page, button)
        expect(page.locator(awaited).first).to_be_visible()
        assert english_in(page) == [], button

    write_code(page, "if")
    check("运行样例", ".result")
    write_code(page, "print(input())")
    check("提交", ".result-head[data-pending='']")
    check("找一个小反例", ".counterexample .case")
    for stdin in ("", "1 x\n", "999999 999999 999999\n"):
        page.get_by_role("tab", name="自定义输入").click()
        page.fill("#stdin", stdin)
        check("运行这组输入", ".result .notice")
    write_code(page, (ROOT / "problems" / slug / "submissions/accepted/reference.py").read_text())
    check("提交", ".result-head[data-verdict=AC]")
    for path in (page.get_attribute(".result-head a", "href"), page.url, "/submissions", "/account"):
        page.goto(path)
        assert english_in(page) == [], path


@pytest.mark.parametrize(
    ("names", "chinese"),
    [
        (["small", "large"], ["第 1 组", "第 2 组"]),
        (["subtask00", "subtask02"], ["第 0 组", "第 2 组"]),
        (["a1", "b1", "小数据"], ["第 1 组", "第 2 组", "小数据"]),
    ],
)
def test_a_folders_name_becomes_a_number(names, chinese):
    labels = group_labels([Group(name=name, points=1) for name in names], "zh")
    assert [labels[name] for name in names] == chinese


def test_a_licence_is_translated_and_an_author_is_not():
    assert credit_label("Samples · public domain", "zh") == "Samples · 公有领域"
