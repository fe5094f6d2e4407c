"""The accounts' parts, as routes receive them."""

from typing import Annotated

from fastapi import Header

from app.accounts.limits import UserLimits
from app.core.parts import needs

LimitsDep = Annotated[UserLimits, needs(UserLimits)]
PasswordKey = Annotated[
    str | None, Header(alias="X-Password-Key", min_length=32, max_length=128, include_in_schema=False)
]
"""The pages' secret, from which `app.accounts.passwords` derives the passwords that a request makes."""
