"""Texts that come in several locales (human languages), as a mapping or as files like problem.zh.md."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated

from pydantic import StringConstraints

from judge.model.messages import msg
from judge.model.problem import ProblemError, Text
from judge.packages import limits
from judge.packages.package import Package

UNSTATED = "und"
LOCALE = r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8}){0,2}"
Locale = Annotated[str, StringConstraints(pattern=f"^{LOCALE}$")]


def as_text(value: str | Mapping[str, str] | None, locale: str = UNSTATED) -> Text:
    """Sorted, so that equal texts give equal fingerprints. zh-CN becomes zh unless zh-TW is there too."""
    given = {locale: value} if isinstance(value, str) else value or {}
    texts = {code.lower().replace("_", "-"): text for code, text in given.items() if text.strip()}
    uses = Counter(code.split("-")[0] for code in texts)
    short = {code: code.split("-")[0] for code in texts if uses[code.split("-")[0]] == 1}
    return dict(sorted((short.get(code, code), text) for code, text in texts.items()))


def likely_locale(text: str) -> str:
    """Which of our two locales a text that states none is closer to."""
    return "zh" if re.search("[\u4e00-\u9fff]", text) else "en"


def files_by_locale(package: Package, stem: str, ending: str, locale: str = UNSTATED) -> dict[str, str]:
    """The names of `<stem>.<locale><ending>` by locale. `<stem><ending>` counts as `locale`."""
    pattern = re.compile(rf"{re.escape(stem)}(?:\.({LOCALE}))?{re.escape(ending)}")
    matches = filter(None, map(pattern.fullmatch, package.starting_with(stem + ".")))
    names = as_text({match[1] or locale: match[0] for match in matches})
    if len(names) > limits.MAX_LOCALES:
        raise ProblemError(
            msg(
                "too_many_locales",
                "{stem}.*{ending}: more than {count} languages",
                stem=stem,
                ending=ending,
                count=limits.MAX_LOCALES,
            )
        )
    return names


def read_markdown(package: Package, stem: str) -> Text:
    return as_text({code: package.text(name) for code, name in files_by_locale(package, stem, ".md").items()})
