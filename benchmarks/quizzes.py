"""500 pupils each answer a question every five seconds, and then go on through a `kill -9`."""

import asyncio
import json
import random
import signal
import time
from contextlib import closing, suppress
from itertools import chain

from app.core.database import Database
from benchmarks.common import bare_request, ms, row, server
from benchmarks.exams import enrol
from tests.support.exams import add_exam

_EVERY_S = 5
_QUESTIONS = 20
_TIMED, _AFTER = 4, 2  # answers of each pupil: before the kill, and around it


def run():
    question = {"choices": list("wxyz"), "answer": [0]}
    questions = [question | {"text": f"Question {number}"} for number in range(_QUESTIONS)]
    with server() as judge, closing(Database(judge.data_dir / "emberjudge.sqlite3")) as database:
        tokens = list(enrol(database).values())
        slug = judge.add_problem({"title": "Quiz", "questions": questions, "visibility": "hidden"})
        asyncio.run(_sit(judge, {"problem": slug, "exam": add_exam(judge, [slug])}, tokens))


async def _sit(judge, target, tokens):
    chosen, ids = {token: [None] * _QUESTIONS for token in tokens}, {}

    async def save(token, index, due):
        """Sends a choice until it is answered, as the page does. Returns the seconds since it was made."""
        choice = [random.randrange(4)]
        body = json.dumps(target | {"answers": {index: choice}})
        while True:
            with suppress(OSError, IndexError):  # the server is gone, or went before it answered
                status, answer = await bare_request(judge.url, "POST /api/v1/submissions", token, body)
                assert status == 201, answer
                chosen[token][index], ids[token] = choice, json.loads(answer)["id"]
                return time.perf_counter() - due
            await asyncio.sleep(0.5 + random.random())

    async def pupil(token, indices):
        due, waits = time.perf_counter() + random.uniform(0, _EVERY_S), []
        for index in indices:
            await asyncio.sleep(due - time.perf_counter())
            waits.append(await save(token, index, due))
            due += _EVERY_S
        return waits

    async def kill():
        await asyncio.sleep(_EVERY_S * 0.7)
        judge.stop(signal.SIGKILL)
        await asyncio.to_thread(judge.start)

    waits = sorted(chain(*await asyncio.gather(*(pupil(token, range(_TIMED)) for token in tokens))))
    row(
        f"{len(waits):,} saves",
        f"p50 {ms(waits[len(waits) // 2])}",
        f"p99 {ms(waits[len(waits) * 99 // 100])}",
    )
    await asyncio.gather(kill(), *(pupil(token, range(_TIMED, _TIMED + _AFTER)) for token in tokens))
    lost = 0
    for token, answers in chosen.items():
        _, stored = await bare_request(judge.url, f"GET /api/v1/submissions/{ids[token]}", token)
        lost += sum(one != other for one, other in zip(answers, json.loads(stored)["answers"], strict=True))
    row("choices lost through the kill", f"{lost} of {len(tokens) * (_TIMED + _AFTER):,}")
