"""Hints on a source that does not compile."""

from judge.languages import FAMILIES, Language, language_named
from judge.model.messages import Message, msg
from judge.model.results import Hint


def compile_hint(source: str, language: str, message: str) -> Hint | None:
    """Returns advice on the compiler's message. A source in another language than the chosen is told so."""
    chosen = language_named(language)
    advice = _wrong_language(source, chosen) or chosen.advise_on_compiling(message, source)
    return Hint(text=advice) if advice else None


def _wrong_language(source: str, chosen: Language) -> Message | None:
    # Later entries have the more telling signs: C++ may include C's headers, and anything may call print.
    seen = next((each for each in reversed(FAMILIES.values()) if each.telltale.search(source)), chosen)
    if seen.family in (chosen.family, *chosen.subsets):
        return None
    return msg(
        "hint_wrong_language",
        "This looks like {seen}, but it was sent as {chosen}. Choose the language that it is written in.",
        seen=seen.title,
        chosen=language_named(chosen.family).title,
    )
