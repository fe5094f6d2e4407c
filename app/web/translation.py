"""The pages' languages. Catalogues are compiled in memory, from locales/LANGUAGE.po."""

import gettext
import io
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALES = Path(__file__).with_name("locales")


def N_(message: str) -> str:
    """Marks a message for the catalogue, where it is translated later."""
    return message


def _compile(path: Path) -> gettext.NullTranslations:
    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(path.read_bytes())))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


TRANSLATIONS = {"en": gettext.NullTranslations()} | {
    path.stem: _compile(path) for path in sorted(LOCALES.glob("*.po"))
}
