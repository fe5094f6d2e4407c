import html
import re

import pytest

from app.web.display import highlighted, mark_difference, markdown
from app.web.markup import STYLE_CLASSES
from judge.checking.compare import first_difference
from judge.model.problem import Comparison
from tests.support.server import ROOT


@pytest.mark.parametrize(
    ("expected", "output", "marked"),
    [
        ("1 2\n2 4\n", "1 2\n2 2\n", ("1 2\n2 [4]\n", "1 2\n2 [2]\n")),
        ("1\n2\n3\n", "\n1 2 4", ("1\n2\n[3]\n", "\n1 2 [4]")),
        ("1\n2\n", "1", ("1\n[2]\n", "1")),
        ("1\n", "1\n<b>\n", ("1\n", "1\n[&lt;b&gt;]\n")),
        ("甲\u3000乙 丙", "甲\u3000乙 丁", ("甲\u3000乙 [丙]", "甲\u3000乙 [丁]")),
    ],
)
def test_the_first_difference_is_marked_in_both_texts(expected, output, marked):
    difference = first_difference(output.encode(), expected.encode(), Comparison())
    texts = mark_difference(expected, output, difference)
    assert tuple(str(text).replace("<mark>", "[").replace("</mark>", "]") for text in texts) == marked


def test_a_difference_beyond_the_shown_part_marks_nothing():
    difference = first_difference(b"1 222 3", b"1 222 4", Comparison())
    assert mark_difference("1 22…", "1 22…", difference) == ("1 22…", "1 22…")


@pytest.mark.parametrize(
    "source", ['\n\ns = """<a>\n\nb"""\n\n', "\n" * 3000 + "x\n"], ids=["string", "blank"]
)
def test_highlighting_keeps_the_text_and_its_lines(source):
    markup = str(highlighted(source, "python"))
    assert markup.count('class="line"') == source.count("\n")
    assert html.unescape(re.sub("<.*?>", "", markup)) == source


def test_punctuation_stays_on_the_line_of_its_formula():
    markup = markdown("$a$ 和 $b$，然后", "slug")
    assert re.findall(r'class="unbroken">.*?<mi>(\w)', markup) == ["b"]
    assert "，</span>然后" in markup


def test_each_class_of_rendered_markdown_has_a_style():
    styles = (ROOT / "app/web/static/css/prose.css").read_text()
    assert [name for name in STYLE_CLASSES.values() if f".{name} " not in styles] == []
