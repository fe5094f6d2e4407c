import re
from collections import Counter

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po

from app.core.translation import FOLDER, LOCALES, catalogue, translate
from judge.model.messages import Message, msg
from tests.support.server import ROOT

METHODS = [("**.py", "python"), ("**/templates/**.html", "jinja2")]
OPTIONS = {"**/templates/**.html": {"silent": "false"}}
KEYWORDS = DEFAULT_KEYWORDS | {"msg": ((1, "c"), 2)}


@pytest.fixture(scope="module")
def used():
    return {
        (code, id)
        for package in ("app", "judge")
        for _, _, id, _, code in extract_from_dir(ROOT / package, METHODS, OPTIONS, KEYWORDS)
    }


def entries(locale):
    for path in (FOLDER / locale).glob("*.po"):
        with path.open("rb") as file:
            yield from (entry for entry in read_po(file) if entry.id)


def placeholders(text):
    return set(re.findall(r"%\(\w+\)s|(?<=\{)\w+(?=[!:}])", text))


def as_po(messages):
    return "\n".join((f'msgctxt "{code}"\n' if code else "") + f"msgid {id!r}\n" for code, id in messages)


@pytest.mark.parametrize("locale", LOCALES[1:])
def test_every_message_is_translated_and_none_is_left_over(used, locale):
    listed = Counter((entry.context, entry.id) for entry in entries(locale))
    assert not (missing := used - listed.keys()), f"Not translated:\n{as_po(missing)}"
    assert not (unused := listed.keys() - used), f"Not used:\n{as_po(unused)}"
    assert [key for key, count in listed.items() if count > 1] == []
    for entry in entries(locale):
        id, texts = (entry.id[0], entry.string) if entry.pluralizable else (entry.id, [entry.string])
        assert all(texts) and not entry.fuzzy, id
        assert all(placeholders(text) == placeholders(id) for text in texts), id
        if not entry.context:  # a template fills in its text with the % operator, even with no parameters
            assert not any("%" in re.sub(r"%%|%\(\w+\)s", "", text) for text in (id, *texts)), id


@pytest.mark.parametrize("locale", ["fr", "\0", "../zh"])
def test_a_locale_that_we_lack_gets_english(locale):
    assert catalogue(locale) is catalogue("en")


def test_a_code_has_one_wording(used):
    assert [code for code, count in Counter(code for code, _ in used if code).items() if count > 1] == []


def test_parameters_are_translated_too_and_users_text_stays_text():
    inner = msg("value_missing", "is required")
    message = msg("unlisted", "{name}: {causes}", name="{causes}\ud800", causes=[inner, "x"])
    stored = Message.model_validate_json(message.model_dump_json())
    assert translate(stored, "en") == translate(stored, "fr") == "{causes}\\ud800: is required, x"
    assert translate(stored, "zh") == "{causes}\\ud800: 必须填写、x"
