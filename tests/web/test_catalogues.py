import re

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

from app.web.translation import LOCALES


def placeholders(text):
    return set(re.findall(r"%\(\w+\)s|\{\w+\}|%", text))


@pytest.mark.parametrize("path", sorted(LOCALES.glob("*.po")), ids=lambda path: path.stem)
def test_every_message_is_translated_and_none_is_left_over(path):
    with (LOCALES / "babel.cfg").open() as mapping, path.open("rb") as file:
        used = {
            (context, id)
            for _, _, id, _, context in extract_from_dir(LOCALES.parent, *parse_mapping_cfg(mapping))
        }
        messages = [message for message in read_po(file) if message.id]
    assert {(message.context, message.id) for message in messages} == used
    for message in messages:
        id, texts = (
            (message.id[0], message.string) if message.pluralizable else (message.id, [message.string])
        )
        assert all(texts) and not message.fuzzy, id
        assert all(placeholders(text) == placeholders(id) for text in texts), id
