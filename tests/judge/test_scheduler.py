import threading
from contextlib import closing

import pytest

from judge.sandbox.model import SandboxError
from judge.scheduler import Scheduler, on_slot, on_slots
from tests.sandbox.conftest import LIMITS


@pytest.fixture
def one_slot(scheduler):
    with closing(Scheduler(scheduler.host, 1)) as own:
        yield own


def test_one_job_spreads_over_idle_slots(scheduler):
    both_running = threading.Barrier(2, timeout=30)

    async def job():
        return await on_slots(lambda slot, item: (both_running.wait(), item * 2)[1], [1, 2])

    assert scheduler.run(job()) == [2, 4]


@pytest.mark.parametrize("newcomer", ["another user", "hog"])
def test_a_newcomer_waits_for_one_slow_case_and_rejudges_go_last(one_slot, newcomer):
    order, first_began, all_queued = [], threading.Event(), threading.Event()

    def step(slot, name):
        order.append(name)
        if name == "slow":
            first_began.set()
            all_queued.wait(30)
            slot.run(slot.compile("python", "import time; time.sleep(0.35)"), b"", LIMITS)

    async def job(name, cases):
        if name != "slow":
            await on_slot(lambda slot: None)  # as compiling comes before the cases
        await on_slots(step, [name] * cases)

    jobs = [one_slot.start(job("slow", 3), "hog")]
    first_began.wait(30)
    jobs += [
        one_slot.start(job("rejudge", 2), "rejudge", background=True),
        one_slot.start(job("quick", 5), newcomer),
    ]
    all_queued.set()
    for each in jobs:
        each.result()
    assert order == ["slow", *["quick"] * 5, "slow", "slow", "rejudge", "rejudge"]


def test_a_failing_step_is_raised_in_its_job_and_stops_the_rest(one_slot):
    tried = []

    async def job():
        try:
            await on_slots(lambda slot, divisor: tried.append(divisor) or 1 / divisor, [1, 0, 2])
        except ZeroDivisionError:
            return "caught"

    assert (one_slot.run(job()), tried) == ("caught", [1, 0])


def test_closing_ends_running_and_waiting_jobs(one_slot):
    began = threading.Event()

    def endless(slot):
        program = slot.compile("python", "while True: pass")
        began.set()
        slot.run(program, b"", LIMITS)

    jobs = [one_slot.start(on_slot(endless)) for _ in range(2)]
    began.wait(30)
    one_slot.close()
    assert [type(each.exception(0)) for each in jobs] == [SandboxError] * 2
