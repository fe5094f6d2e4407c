"""Turns one PostgreSQL URL into the arguments of both drivers.

There are two drivers because the service's queries are synchronous, for which SQLAlchemy uses psycopg, while
PgQueuer's consumer and our LISTEN run on an event loop, where asyncpg is PgQueuer's fastest driver and hears
notifications on a connection that also runs queries. Each would read a URL in its own way, so it is read
here, once, and a parameter that either driver would not obey is refused.
"""

import re
from typing import Any
from urllib.parse import urlencode

import sqlalchemy as sa

from app.core.errors import Invalid
from judge.model.messages import msg

_PARAMETERS = frozenset(
    """
    host port dbname user password passfile service application_name connect_timeout options search_path
    target_session_attrs krbsrvname gsslib sslmode sslcert sslkey sslpassword sslrootcert sslcrl
    sslnegotiation ssl_min_protocol_version ssl_max_protocol_version
    """.split()  # noqa: SIM905
)
_NUMBERS = {"connect_timeout": r"[0-9]{1,6}", "port": r"[0-9]{1,5}(,[0-9]{1,5})*"}
_CONNECT_TIMEOUT_S = 5
# A node that freezes in a transaction must not hold its locks against the others.
_OUR_OPTIONS = "-c idle_in_transaction_session_timeout=15s"


def libpq_parameters(url: sa.URL) -> dict[str, str]:
    """The connection's parameters under libpq's names, which are also psycopg's arguments."""
    given = url.translate_connect_args(username="user", database="dbname")
    parameters = {"connect_timeout": str(_CONNECT_TIMEOUT_S)} | {name: str(given[name]) for name in given}
    parameters |= {name: _checked(name, value) for name, value in url.query.items()}
    options = [_OUR_OPTIONS, parameters.get("options", "")]
    if schemas := parameters.pop("search_path", None):
        options.append("-c search_path=" + re.sub(r"[\s\\]", r"\\\g<0>", schemas))
    return parameters | {"options": " ".join(filter(None, options))}


def asyncpg_arguments(parameters: dict[str, str]) -> dict[str, Any]:
    """The arguments of `asyncpg.connect` that mean the same as these libpq parameters."""
    rest = dict(parameters)
    timeout, hosts, ports = rest.pop("connect_timeout"), rest.pop("host", ""), rest.pop("port", "")
    return {
        "dsn": f"postgresql://?{urlencode(rest)}",
        "host": hosts.split(",") if hosts else None,
        "port": [int(port) for port in ports.split(",")] if ports else None,
        "timeout": int(timeout) or None,
    }


def _checked(name: str, value: str | tuple[str, ...]) -> str:
    if name not in _PARAMETERS:
        raise Invalid(
            msg(
                "database_parameter_unsupported",
                "The database URL's parameter {name} is not supported. These are: {supported}.",
                name=name,
                supported=sorted(_PARAMETERS),
            )
        )
    if not isinstance(value, str):
        raise Invalid(
            msg("database_parameter_repeated", "The database URL gives {name} more than once.", name=name)
        )
    if name in _NUMBERS and not re.fullmatch(_NUMBERS[name], value):
        raise Invalid(
            msg(
                "database_parameter_not_number",
                "The database URL's {name} must be a whole number.",
                name=name,
            )
        )
    return value
