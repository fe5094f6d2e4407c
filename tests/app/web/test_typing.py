"""Programs typed key by key, and through an input method, in both editors, in Chromium."""

import re

import pytest

from tests.app.web.browsing import PHONE, code_of
from tests.conftest import require

PYTHON = r'''import math

def softmax(row):
    """Subtracts the row's "top" first."""
    top = max(row)
    exps = [math.exp(x - top) for x in row]
    if not exps:
        return []
    return [e / sum(exps) for e in exps]

names = {
    'a': ("(", '\''),
}
for x in softmax([*map(float, input().split())]):  # 每行一个数：
    print(f"{x:.4f}")
    print(f'{names["a"]!r:>{8}}', end="\n")
print("答案（共 1 行）", r"\\")'''

CPP = r"""#include <bits/stdc++.h>
using namespace std;
/**
 * 两数之和：“a + b”
 */
int main() {
    vector<pair<int, int>> v{{1, 2}};
    for (auto [a, b] : v) {
        if (a > '\'') continue;
        printf("%d\"%s\"\n", a + b, "{");
    }
    switch (v[0].first) {
    case 1:
        puts("好");
    }
}"""

JAVA = r"""import java.util.*;
public class Main {
    /**
     * Reads two numbers.
     */
    public static void main(String[] args) {
        int[][] a = {{1}, {2}};
        Runnable r = () -> {
            System.out.printf("%.4f%n", (double) a[0][0]); // 保留四位小数
        };
        if (args.length > 0) {
            System.out.println("}" + '"');
        } else {
            r.run();
        }
    }
}"""


class Typist:
    """Types as a person does, who sees the indentation of each new line and mends it if need be."""

    def __init__(self, page, is_phone):
        self.keys, self.browser = page.keyboard, page.context.new_cdp_session(page)
        self.read = (lambda: page.input_value("#source")) if is_phone else (lambda: code_of(page))
        page.locator("#source" if is_phone else ".ace_content").click()
        self.keys.press("Control+a")
        self.keys.press("Backspace")

    def type(self, source):
        for number, line in enumerate(source.split("\n")):
            if number:
                self.keys.press("Enter")
            text = line.lstrip()
            # A closing brace takes its own level back.
            self.indent(len(line) - len(text) + 4 * text.startswith("}"))
            for plain, chinese in re.findall(r"([ -~]*)([^ -~]*)", text):
                self.keys.type(plain)
                if chinese:
                    self.compose(chinese)

    def indent(self, wanted):
        while (width := len(self.read().rpartition("\n")[2])) > wanted:
            self.keys.press("Backspace")
        self.keys.type(" " * (wanted - width))

    def compose(self, chosen):
        """Pinyin is shown with apostrophes between its syllables, until the characters are chosen."""
        for spelt in ("n", "ni", "ni'h", "ni'hao"):
            self.browser.send(
                "Input.dispatchKeyEvent",
                {"type": "rawKeyDown", "key": "Process", "windowsVirtualKeyCode": 229},
            )
            self.browser.send(
                "Input.imeSetComposition",
                {"text": spelt, "selectionStart": len(spelt), "selectionEnd": len(spelt)},
            )
        self.browser.send("Input.insertText", {"text": chosen})


@pytest.mark.parametrize("is_phone", [False, True], ids=["desktop", "phone"])
@pytest.mark.parametrize(
    ("language", "source"), [("python", PYTHON), ("cpp", CPP), ("java", JAVA)], ids=["python", "cpp", "java"]
)
def test_typing_gives_exactly_what_was_typed(browsing, server, is_phone, language, source):
    page = browsing.open(f"/problems/{server.add_problem()}", **(PHONE if is_phone else {}))
    require(page.locator(f"#language [value={language}]").count(), language)
    page.select_option("#language", language)
    typist = Typist(page, is_phone)
    typist.type(source)
    assert typist.read() == source
    page.reload()
    assert typist.read() == source
