"""Hints on a source that does not compile."""

from judge.languages import language_named
from judge.languages.c import CPP, C
from judge.languages.java import JAVA
from judge.languages.python import PYTHON
from judge.model.messages import Message, msg
from judge.model.results import Hint

_BY_MESSAGE = {
    "no class has the method public static void main": msg(
        "hint_no_main_class",
        "Java starts a program at its main method. Write a class Main that has "
        "public static void main(String[] args).",
    ),
    "undefined reference to": msg(
        "hint_undefined_function",
        "A function is used but has no body. Check the spelling, and that the program has int main().",
    ),
}


def compile_hint(source: str, language: str, message: str) -> Hint | None:
    """Returns advice on the compiler's message. A source in another language than the chosen is told so."""
    known = (advice for words, advice in _BY_MESSAGE.items() if words in message)
    advice = _wrong_language(source, language) or next(known, None)
    return Hint(text=advice) if advice else None


def _wrong_language(source: str, language: str) -> Message | None:
    chosen = language_named(language)
    # From the most telling signs to the least: C++ may include C's headers, and anything may call print.
    seen = next((each for each in (JAVA, CPP, C, PYTHON) if each.telltale.search(source)), chosen)
    if seen.family == chosen.family or (seen is C and chosen.family == CPP.family):
        return None
    return msg(
        "hint_wrong_language",
        "This looks like {seen}, but it was sent as {chosen}. Choose the language that it is written in.",
        seen=seen.title,
        chosen=language_named(chosen.family).title,
    )
