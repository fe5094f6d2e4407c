from dataclasses import replace

import pytest

from judge.sandbox.model import Cancelled
from tests.judge.sandbox.conftest import LIMITS, open_sandbox
from tests.support.server import wait_until


@pytest.mark.parametrize("body", ["pass", "time.sleep(1)", "print(1, file=sys.stderr)"])
def test_a_cancelled_run_ends_and_leaves_the_zygote_clean(missing, body):
    with open_sandbox(missing) as sandbox:
        program, _, zygote = sandbox.compile_first(
            f"import sys, time\nprint('left', flush=True)\nwhile True: {body}"
        )
        running = sandbox.start(sandbox.slot.run, program, b"", replace(LIMITS, cpu_ms=60_000))
        wait_until(zygote.children)
        sandbox.slot.cancelled = True
        with pytest.raises(Cancelled):
            running.result(timeout=30)
        with pytest.raises(Cancelled):
            sandbox.compile("print(1)")
        sandbox.slot.cancelled = False
        after = sandbox.run("print('next')")
        assert (after.stdout, after.stderr, zygote.is_running()) == (b"next\n", b"", True)
