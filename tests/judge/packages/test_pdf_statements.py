import pytest

from app.web.markup import render_markdown
from tests.judge.packages.building import CURRENT, MemoryStore, read, report
from tests.judge.packages.test_export import exported
from tests.support.exports import case_files, pairs

PDF = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n%%EOF\n"
UNWRITTEN = CURRENT | {"statement/problem.en.md": None}
CASES = case_files("", pairs())


@pytest.mark.parametrize(
    "upload",
    [
        UNWRITTEN | {"statement/problem.en.pdf": PDF},
        UNWRITTEN | {"problem_statement/problem.pdf": PDF},
        UNWRITTEN | {"problem.pdf": PDF},
        CURRENT | {"statement/problem.zh.pdf": PDF},
        CURRENT | {"statement/problem.en.md": "See ![it](problem.zh.pdf)", "statement/problem.zh.pdf": PDF},
        CASES | {"statement.pdf": PDF, "README.md": "Made by gen.py"},
        CASES | {"第 1 题 (A).pdf": PDF, "题解.pdf": PDF + b"secret"},
    ],
)
def test_statement_that_is_a_pdf_is_shown_and_survives_an_export(upload):
    problem = read(upload, store := MemoryStore()).problem
    assert [store.read(blob) for blob in problem.images.values()] == [PDF]
    pages = [render_markdown(text, "/files/") for text in problem.statement.values()]
    assert sum('<object type="application/pdf" data="/files/' in page for page in pages) == 1
    assert read(exported(problem, store)).problem == problem


def test_written_statement_wins_over_its_pdf():
    problem = read(CURRENT | {"statement/problem.en.pdf": PDF, "problem.pdf": PDF}).problem
    assert (problem.statement, problem.images) == ({"en": CURRENT["statement/problem.en.md"]}, {})


def test_only_a_real_pdf_of_the_problem_is_shown():
    imported = read(CASES | {"statement.pdf": "<script>alert(1)</script>"})
    assert not imported.problem.images
    assert "statement.pdf: skipped" in report(imported)
    for target in ("https://example.org/a.pdf", "//example.org/a.pdf", "/a.pdf", "../a.pdf", "%2e%2e/a.pdf"):
        assert render_markdown(f"![a]({target})", "/files/") == "<p>a</p>\n"
    assert "<object" not in render_markdown('<object data="a.pdf"></object>')
