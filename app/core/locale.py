"""Which human language a reader gets."""

import re
from typing import Annotated

from fastapi import Depends, Query, Request

LOCALE_COOKIE = "emberjudge_lang"


def locale_of(request: Request) -> str:
    """By `?lang=`, else the page's switch, else the browser's first choice between Chinese and English."""
    asked = request.scope["query_string"] and request.query_params.get("lang")
    if chosen := asked or request.cookies.get(LOCALE_COOKIE):
        return re.split("[-_]", chosen[:16])[0].lower()
    preferred = re.search(r"(?:^|,)\s*(zh|en)\b", request.headers.get("accept-language", "").lower())
    return preferred[1] if preferred else "en"


async def _locale(
    request: Request,
    lang: Annotated[
        str | None, Query(description="`zh` or `en`. Default: by Accept-Language, else `en`.")
    ] = None,
) -> str:
    return locale_of(request)


Locale = Annotated[str, Depends(_locale)]
