"""The one catalogue of translations, compiled in memory from the files in locales/LOCALE/."""

import functools
import gettext
import io
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from judge.model.messages import Message
from judge.model.problem import Text, in_locale
from judge.model.results import ValueDifference

if TYPE_CHECKING:
    from judge.tutor.counterexample import Counterexample

FOLDER = Path(__file__).parents[1] / "locales"
LOCALES = ("en", "zh")


def N_(text: str) -> str:
    """Marks a page's text for the catalogue, where it is translated later."""
    return text


def translate(message: Message | Text | str, locale: str) -> str:
    """Our message or an author's text in that locale, or else in English."""
    if isinstance(message, str):  # a program's own words
        return message
    if not isinstance(message, Message):
        return in_locale(message, locale)
    return message.render(catalogue(locale).pgettext)


def translate_differences(results: Iterable[object], locale: str) -> None:
    """Puts into that locale the words of the difference that each case, run or counterexample may have."""
    for result in results:
        if isinstance(found := vars(result).get("difference"), ValueDifference):
            vars(result)["difference"] = found.model_copy(
                update={"message": translate(found.message, locale)}
            )


def translate_counterexample(found: "Counterexample", locale: str) -> None:
    translate_differences([found], locale)
    found.steps_summary = found.steps_summary and translate(found.steps_summary, locale)
    for step in found.steps:
        step.title = translate(step.title, locale)


def catalogue(locale: str) -> gettext.NullTranslations:
    """A reader may name any locale, and gets English for one that we lack."""
    return _catalogue(locale if locale in LOCALES else "en")


@functools.cache
def _catalogue(locale: str) -> gettext.NullTranslations:
    if locale == "en":  # the source's own texts, which spares most commands the slow imports below
        return gettext.NullTranslations()
    from babel.messages.catalog import Catalog
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    merged, compiled = Catalog(locale, fuzzy=False), io.BytesIO()
    for path in sorted((FOLDER / locale).glob("*.po")):
        for entry in read_po(io.BytesIO(path.read_bytes())):
            if entry.id:
                merged[entry.id] = entry
    write_mo(compiled, merged)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
