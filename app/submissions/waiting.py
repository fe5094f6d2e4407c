"""Waits for submissions without polling, and without holding a thread or a database connection."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

from fastapi.concurrency import run_in_threadpool

from app.accounts.schemas import User
from app.dispatch.hub import Topic
from app.service import Service
from app.submissions.logic import get_submission, pending_among
from app.submissions.schemas import Submission
from app.submissions.tables import Status
from judge.results import CaseResult


async def until_done(service: Service, ids: Sequence[int], timeout_s: float) -> None:
    if timeout_s <= 0:
        return
    with suppress(TimeoutError), service.hub.listen(Topic.DONE, ids) as listener:
        async with asyncio.timeout(timeout_s):
            # Listening began before this look, so a result cannot slip between the two.
            while pending := await service.judging.run(pending_among, service, ids):
                if await listener.until_all(pending) or service.hub.closed:
                    return


async def follow(
    service: Service, user: User, id: int, language: str
) -> AsyncIterator[CaseResult | Submission]:
    """Each case once as it finishes, then the whole submission. It stops early if the server does."""
    sent: set[str] = set()
    with service.hub.listen(Topic.PROGRESS, [id]) as listener:
        while True:
            submission = await run_in_threadpool(get_submission, service, user, id, language)
            for case in submission.cases:
                if case.name not in sent:
                    sent.add(case.name)
                    yield case
            if submission.status is Status.DONE:
                yield submission
                return
            await listener.until_all({id})
            if service.hub.closed:
                return
