"""Shows stored submissions with the fields that a client asks for, in bounded memory."""

import asyncio
from base64 import b64encode
from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from datetime import datetime
from typing import Any
from weakref import WeakValueDictionary

import sqlalchemy as sa
from fastapi import Request
from fastapi.concurrency import run_in_threadpool

from app.accounts.schemas import User
from app.compat.judge0.results import OUTPUT_FIELDS, Ending, Status
from app.compat.judge0.schemas import DATA_FIELDS, Options
from app.compat.judge0.store import Store
from app.core.errors import Refusal
from app.core.locale import locale_of
from app.core.parts import part_of
from app.core.translation import translate
from judge.languages import language_named
from judge.model.messages import msg
from judge.sandbox.model import MIB

View = dict[str, object]

_BULK = (*DATA_FIELDS, *OUTPUT_FIELDS)
_USUAL_FIELDS = ("stdout", "time", "memory", "stderr", "token", "compile_output", "message", "status")
_OTHER_FIELDS = (
    "status_id",
    "language",
    "created_at",
    "finished_at",
    "wall_time",
    "exit_code",
    "exit_signal",
)
_ALL_FIELDS = (*_USUAL_FIELDS, *_OTHER_FIELDS, *DATA_FIELDS, *Options.model_fields)
_SECONDS_FIELDS = ("cpu_time_limit", "cpu_extra_time", "wall_time_limit")
_LIGHT_BYTES = MIB  # that one request may hold without a share of the budget
_LARGE_AT_ONCE = 3
_NOT_UTF8 = msg(
    "judge0_not_utf8", "This submission has data that is not UTF-8. Ask with base64_encoded=true."
)


class ReadBudget:
    """Lets only a few large submissions be on their way to clients at once. For the event loop only."""

    def __init__(self) -> None:
        self._shared = asyncio.Semaphore(_LARGE_AT_ONCE)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, user: User) -> AsyncIterator[None]:
        """Waits for room. A learner holds one at a time, so that a slow reader delays only themselves."""
        own = nullcontext() if user.is_trusted else self._turns.setdefault(user.id, asyncio.Lock())
        async with own, self._shared:
            yield


class Viewer:
    """What one request wants to see. Raises a Refusal if its `fields` has an unknown name."""

    def __init__(self, request: Request, user: User, params: Mapping[str, Any]) -> None:
        self._request, self._user, self._is_base64 = request, user, is_set(params, "base64_encoded")
        asked = [name.strip() for name in str(params.get("fields") or "").split(",") if name.strip()]
        if unknown := [name for name in asked if name not in (*_ALL_FIELDS, "*")]:
            raise Refusal(msg("judge0_unknown_fields", "invalid fields: [{names}]", names=unknown))
        self._fields = _ALL_FIELDS if "*" in asked else asked or _USUAL_FIELDS
        self._bulk = [name for name in _BULK if name in self._fields]

    async def views(self, tokens: Sequence[str]) -> AsyncGenerator[View | None, None]:
        """Yields each submission, or None if the user has none. One that cannot be shown has an `error`."""
        store, budget = part_of(self._request, Store), part_of(self._request, ReadBudget)
        light = _LIGHT_BYTES // len(tokens)
        rows = await run_in_threadpool(store.find, self._user, tokens, self._bulk, light)
        for token in tokens:
            if (row := rows.get(token)) is None or row.size <= light or not self._bulk:
                yield self._view(row)
                continue
            async with budget.hold(self._user) if row.size > _LIGHT_BYTES else nullcontext():
                found = await run_in_threadpool(store.find, self._user, [token], self._bulk)
                yield self._view(found.pop(token, None))

    def _view(self, row: sa.Row[Any] | None) -> View | None:
        if row is None:
            return None
        options, locale = Options.model_validate_json(row.options), locale_of(self._request)
        unfinished = Ending(status=Status.PROCESSING if row.started_at else Status.QUEUED)
        ending = Ending.model_validate_json(row.ending) if row.ending else unfinished
        data = {name: row._mapping[name] for name in self._bulk}
        if ending.message:
            data["message"] = translate(ending.message, locale).encode()
        if not self._is_base64 and (zipped := data.get("additional_files")):
            data["additional_files"] = b64encode(zipped)
        if self._is_base64:
            data = {name: value and b64encode(value) for name, value in data.items()}
        elif not all(map(_is_utf8, filter(None, data.values()))):
            return {"token": row.token, "error": translate(_NOT_UTF8, locale)}
        fields = vars(options) | {
            "token": row.token,
            "language": {"id": options.language_id, "name": language_named(options.language).title},
            "status": ending.status.view(),
            "status_id": ending.status.value,
            "created_at": _moment(row.created_at),
            "finished_at": row.finished_at and _moment(row.finished_at),
            "time": _seconds(ending.time_ms),
            "wall_time": _seconds(ending.wall_time_ms),
            "memory": ending.memory_kb,
            "exit_code": ending.exit_code,
            "exit_signal": ending.exit_signal,
            "memory_limit": int(options.memory_limit),
            **{name: str(float(vars(options)[name])) for name in _SECONDS_FIELDS},
            **data,
        }
        return {name: fields.get(name) for name in self._fields}


def is_set(params: Mapping[str, Any], flag: str) -> bool:
    """Python's clients write `True`, which must not be taken for false."""
    return str(params.get(flag)).lower() == "true"


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _seconds(ms: int | None) -> str | None:
    return None if ms is None else f"{ms / 1000:.3f}"


def _moment(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
