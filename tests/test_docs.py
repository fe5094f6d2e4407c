"""Holds the manual's links to the files and headings that exist."""

import itertools
import re
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.server import ROOT

MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]


def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text())


def links_of(page):
    inline = [child for token in tokens_of(page) for child in token.children or ()]
    return [link for token in inline if (link := token.attrGet("href") or token.attrGet("src"))]


def anchors_of(page):
    """As GitHub makes them: lower case, with no punctuation, and hyphens for spaces."""
    pairs = itertools.pairwise(tokens_of(page))
    headings = [text.content for opening, text in pairs if opening.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    url = urlsplit(link)
    target = page.parent / unquote(url.path) if url.path else page
    return target.exists() and (not url.fragment or unquote(url.fragment) in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_anchors_resolve(page):
    local = [link for link in links_of(page) if not urlsplit(link).scheme]
    assert [link for link in local if not resolves(link, page)] == []


@pytest.mark.parametrize("readme", ["README.md", "README.zh.md"])
def test_the_readme_leads_to_every_page(readme):
    pages = {str(page.relative_to(ROOT)) for page in MANUAL}
    assert pages - set(links_of(ROOT / readme)) == set()
