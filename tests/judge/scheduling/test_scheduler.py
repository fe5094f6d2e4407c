import asyncio
import threading
import time
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from judge.sandbox.model import SandboxError
from judge.scheduling.scheduler import Scheduler, on_slot, on_slots
from tests.judge.sandbox.conftest import LIMITS
from tests.support.server import wait_until


@pytest.fixture
def one_slot(scheduler):
    with closing(Scheduler(scheduler.host, 1)) as own:
        yield own


def test_one_workflow_spreads_over_idle_slots(scheduler):
    both_running = threading.Barrier(2, timeout=30)

    async def workflow():
        return await on_slots(lambda slot, item: (both_running.wait(), item * 2)[1], [1, 2])

    assert scheduler.run(workflow()) == [2, 4]


@pytest.mark.parametrize("newcomer", ["another user", "hog"])
def test_a_newcomer_waits_for_one_slow_case_and_rejudges_go_last(one_slot, newcomer):
    order, first_began, all_queued = [], threading.Event(), threading.Event()

    def step(slot, name):
        order.append(name)
        if name == "slow":
            first_began.set()
            all_queued.wait(30)
            slot.run(slot.compile("python", "import time; time.sleep(0.35)"), b"", LIMITS)

    async def workflow(name, cases):
        if name != "slow":
            await on_slot(lambda slot: None)  # as compiling comes before the cases
        await on_slots(step, [name] * cases)

    workflows = [one_slot.start(workflow("slow", 3), "hog")]
    first_began.wait(30)
    workflows += [
        one_slot.start(workflow("rejudge", 2), "rejudge", background=True),
        one_slot.start(workflow("quick", 5), newcomer),
    ]
    all_queued.set()
    for each in workflows:
        each.result()
    assert order == ["slow", *["quick"] * 5, "slow", "slow", "rejudge", "rejudge"]


def test_a_failing_step_is_raised_in_its_workflow_and_stops_the_rest(one_slot):
    tried = []

    async def workflow():
        try:
            await on_slots(lambda slot, divisor: tried.append(divisor) or 1 / divisor, [1, 0, 2])
        except ZeroDivisionError:
            return "caught"

    assert (one_slot.run(workflow()), tried) == ("caught", [1, 0])


def test_closing_ends_running_and_waiting_jobs(one_slot):
    began = threading.Event()

    def endless(slot):
        program = slot.compile("python", "while True: pass")
        began.set()
        slot.run(program, b"", LIMITS)

    workflows = [one_slot.start(on_slot(endless)) for _ in range(2)]
    began.wait(30)
    one_slot.close()
    assert [type(each.exception(0)) for each in workflows] == [SandboxError] * 2


def sleeps(seconds, began=lambda: None):
    def step(slot, _=None):
        program = slot.compile("python", f"import time; time.sleep({seconds})")
        began()
        return slot.run(program, b"", replace(LIMITS, cpu_ms=60_000)).exit_code

    return step


def test_awaiting_a_workflow_under_asyncio_says_what_to_do_instead():
    with pytest.raises(RuntimeError, match="wrap_future"):
        asyncio.run(on_slot(lambda slot: None))


def test_cancelling_ends_the_run_and_starts_no_more(one_slot):
    began, closed = threading.Semaphore(0), threading.Event()

    async def workflow():
        try:
            await on_slots(sleeps(55, began.release), range(3))
        finally:
            closed.set()

    future = one_slot.start(workflow())
    assert began.acquire(timeout=30) and future.cancel() and closed.wait(30)
    assert one_slot.start(on_slot(sleeps(0))).result(30) == 0
    assert not began.acquire(blocking=False)


def test_newcomer_takes_a_slot_from_an_owner_who_holds_them_all(scheduler):
    began = threading.Semaphore(0)

    async def workflow():
        return await on_slots(sleeps(55, began.release), range(2))

    hog = scheduler.start(workflow(), "hog")
    assert began.acquire(timeout=30) and began.acquire(timeout=30)
    assert scheduler.start(on_slot(sleeps(0)), "newcomer").result(30) == 0
    assert began.acquire(timeout=30)  # the interrupted step starts again
    assert hog.cancel()


def test_newcomer_waits_for_one_step_of_each_owner(scheduler):
    order, all_queued = [], threading.Event()

    def step(slot, name):
        order.append(name)
        all_queued.wait(30)
        time.sleep(0 if name == "newcomer" else 0.3)

    async def workflow(name, steps):
        await on_slots(step, [name] * steps)

    workflows = [scheduler.start(workflow(name, 3), name) for name in "abcd"]
    workflows.append(scheduler.start(workflow("newcomer", 10), "newcomer"))
    before = len(order)
    all_queued.set()
    workflows[-1].result(30)
    waited_for = order[before : order.index("newcomer")]
    assert len(waited_for) == len(set(waited_for))
    assert order.count("newcomer") == 10 and not all(workflow.done() for workflow in workflows)
    for each in workflows:
        each.result(30)


def test_idle_zygotes_end_and_the_next_run_is_true(scheduler):
    def run(slot):
        return slot.run(slot.compile("python", "import numpy; print(numpy.arange(3).sum())"), b"", LIMITS)

    others = set(psutil.Process().children())
    with closing(Scheduler(scheduler.host, 1, idle_s=0.2)) as own:
        always_warm = set(psutil.Process().children()) - others
        for _ in range(2):
            result = own.run(on_slot(run))
            assert (result.stdout, result.exit_code, result.stopped) == (b"3\n", 0, None)
            wait_until(lambda: set(psutil.Process().children()) - others == always_warm)
