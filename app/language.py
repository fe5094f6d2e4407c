"""Which human language a reader gets."""

import re
from typing import Annotated

from fastapi import Depends, Query, Request

LANGUAGE_COOKIE = "emberjudge_lang"


def language_of(request: Request) -> str:
    """By `?lang=`, else the page's switch, else the browser's first choice between Chinese and English."""
    chosen = request.query_params.get("lang") or request.cookies.get(LANGUAGE_COOKIE)
    if chosen:
        return re.split("[-_]", chosen[:16])[0].lower()
    preferred = re.search(r"(?:^|,)\s*(zh|en)\b", request.headers.get("accept-language", "").lower())
    return preferred[1] if preferred else "en"


async def _language(
    request: Request,
    lang: Annotated[
        str | None, Query(description="`zh` or `en`. Default: by Accept-Language, else `en`.")
    ] = None,
) -> str:
    return language_of(request)


Lang = Annotated[str, Depends(_language)]
