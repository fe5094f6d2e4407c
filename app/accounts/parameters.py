"""The accounts' parts, as routes receive them."""

from typing import Annotated

from app.accounts.limits import UserLimits
from app.core.parts import needs

LimitsDep = Annotated[UserLimits, needs(UserLimits)]
