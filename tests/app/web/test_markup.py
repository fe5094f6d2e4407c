import random
import re
import time
from urllib.parse import unquote

import pytest

from app.web.markup import render_markdown
from judge.packages.markdown import shown_images


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("$x^2$", "<math><msup><mi>x</mi><mn>2</mn></msup></math>"),
        ("$$\nx\n$$", '<math display="block">'),
        ("so $$x$$ holds", '<math display="block">'),
        (r"$$a, \qquad b$$", '</math><math display="block"><mi>b</mi>'),
        (r"$$\sqrt{a, \qquad b}$$", "<mi>b</mi></mrow></msqrt></math>"),
        (r"$\mbox{if}$", "<mtext>if</mtext>"),
        (r"$\color{red} x$", 'mathcolor="#FF0000"'),
        (r"$\nonsense <b>$", r'<code class="math-error">\nonsense &lt;b&gt;</code>'),
        (r"$$\begin{aligned} a &= b \end{aligned}$$", '<mtd class="align-right flush-right">'),
        ("costs $5 or $6", "costs $5 or $6"),
        ("**注意：**这里", "<strong>注意：</strong>这里"),
        ("**注意：**N 很大", "<strong>注意：</strong>N"),
        ("这是**“引用”**的话", "这是<strong>“引用”</strong>的话"),
        ("甲*(a)*乙~~丙。~~丁", "甲<em>(a)</em>乙<s>丙。</s>丁"),
        ("第一行，\n第二行\n**第三行**\nN 很大", "第一行，第二行<strong>第三行</strong>\nN 很大"),
        ("한국\n사람", "한국\n사람"),
        ("长 * 宽 * 高", "长 * 宽 * 高"),
        ("变量_名_字", "变量_名_字"),
        ("**Note:**here", "**Note:**here"),
        ("|a|\n|-:|\n|1|", '<td class="align-right">1</td>'),
        ('```python\n<a style="x">\n```', '<code class="language-python">&lt;a style="x"&gt;'),
        ("![cat](./img/猫.png)", '<img src="/images/img/%E7%8C%AB.png" alt="cat">'),
        ("[a](https://example.org)", 'rel="noopener noreferrer nofollow"'),
    ],
)
def test_markdown_is_rendered(markdown, expected):
    assert expected in render_markdown(markdown, "/images/")


@pytest.mark.parametrize(
    ("markdown", "forbidden"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("<img src=x onerror=alert(1)>", "<img"),
        (r"$\text{<img src=x>}$", "<img"),
        ("[a](javascript:alert(1))", "href"),
        (r"$\href{javascript:alert(1)}{x}$", "href="),
        (r"$$\begin{array}{l|r} a & b \\ \hline c & d \end{array}$$", " style="),
        *[
            (f"![a]({target})", "<img")
            for target in (
                "https://example.org/a.png",
                "//example.org/a.png",
                "/logout.png",
                "../a.png",
                "%2e%2e/a.png",
                "data:image/png;base64,AAAA",
                "a.pdf",
            )
        ],
    ],
)
def test_nothing_runs_or_loads_from_elsewhere(markdown, forbidden):
    assert forbidden not in render_markdown(markdown)


@pytest.mark.parametrize(
    ("markdown", "names"),
    [
        ("![](fig1.png) is not 1.png", {"fig1.png"}),
        ("![](<./a b.png>) ![](%E7%8C%AB.png 'title')", {"a b.png", "猫.png"}),
        ("![x][used]\n\n[used]: a.png\n[unused]: b.png", {"a.png"}),
        ("> - |a|\n>   |-|\n>   |[![](a.png)](b.png)|", {"a.png"}),
        ("![![](inner.png)](outer.png)", {"outer.png"}),
        ("`![](a.png)` $![](b.png)$ \\![](c.png)\n\n    ![](d.png)\n\n```\n![](e.png)\n```", set()),
    ],
)
def test_only_images_that_a_text_shows_are_found(markdown, names):
    assert shown_images([{"en": markdown}]) == (names, True)


def test_found_images_are_those_on_the_page():
    pieces = [
        "![](a.png)",
        "![x](b.png)",
        "![r]",
        "\n\n[r]: c.png\n",
        "![",
        "](d.png)",
        *"`$\\*[] \n",
        "    ",
    ]
    chance = random.Random(1)
    for _ in range(300):
        markdown = "".join(chance.choices(pieces, k=10))
        on_page = {unquote(name) for name in re.findall('<img src="(.*?)"', render_markdown(markdown))}
        assert shown_images([{"en": markdown}]).names == on_page, markdown


def test_text_too_costly_to_render_shows_no_images():
    texts = [{"en": "![](a.png)" + "x" * 20_000, "zh": "![](b.png)"}]
    assert shown_images(texts) == ({"b.png"}, False)


HOSTILE = {
    "brackets": ("![" * 4000 + "\n\n") * 25,
    "emphasis": "*a " * 80_000,
    "quotes": ">" * 200_000,
    "references": "[a]: " + "x" * 9000 + "\n\n" + "[a]\n\n" * 2000,
    "nested formula": "$" + "{" * 1900 + "}" * 1900 + "$",
    "macros": r"$\newcommand{\a}[1]{" + "#1" * 90 + r"}\a{\a{" + "x" * 900 + "}}$",
    "too long": "<" * 300_000,
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_markdown_takes_bounded_time_and_space(name):
    started = time.thread_time()
    html = render_markdown(HOSTILE[name])
    assert time.thread_time() - started < 3
    assert len(html) < 2_000_000


def test_a_formula_in_a_table_may_have_bars():
    html = render_markdown("| a | b |\n|---|---|\n| $|x| \\le 9$ | $y$ |\n| $5 | $6 |\n\n$|z|$")
    assert (html.count("<td>"), html.count("<math>"), html.count("|")) == (4, 3, 4)
    assert "<td>$5</td>" in html


def test_footnotes_show_and_comments_do_not():
    html = render_markdown(
        "One[^a] <!-- secret --> `<!-- code -->`\n\n<!-- secret\n\nsecret -->\n\n[^a]: Note"
    )
    assert "<sup>[1]</sup>" in html and "<li>" in html and "Note" in html
    assert "secret" not in html and "&lt;!-- code --&gt;" in html
