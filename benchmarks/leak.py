"""How many bits of 20 hidden inputs one submission of a learner gets out, by each way that remains."""

import builtins
import random
import time

from benchmarks.common import CASES, SLOTS, row, server
from tests.support.installation import events
from tests.support.server import submit

_LIMIT_MS = 3000
_PAUSE_S = 0.4  # progress is stored about every 0.15 s, which blurs finer steps
_VERDICTS = {
    "WA": "pass",
    "RE": "1 / 0",
    "MLE": "raise MemoryError",
    "OLE": "print('x' * (17 << 20))",
}
_TYPES = [
    name
    for name, kind in vars(builtins).items()
    if isinstance(kind, type) and issubclass(kind, Exception) and kind.__name__ == name
    if not name.startswith(("Unicode", "Memory", "ExceptionGroup"))
][:32]


def run():
    numbers = random.Random(1)
    secrets = [numbers.getrandbits(32) for _ in range(CASES)]
    cases = [{"input": f"{secret}\n", "answer": "?"} for secret in secrets]
    with server() as judge:
        slug = judge.add_problem({"title": "Secrets", "cases": cases, "time_limit_ms": _LIMIT_MS})
        learner = judge.register()
        row("", "bits sent", "bits read right")
        for label, bits, read in (
            ("each case's verdict", 2, _by_verdicts),
            ("the first failure's exception and line", 22, _by_exception),
            ("when each case's event arrives", 3, _by_timing),
        ):
            found = read(learner, slug)
            right = sum(value == secret % 2**bits for value, secret in zip(found, secrets, strict=False))
            row(label, bits * len(found), bits * right)


def _by_verdicts(learner, slug):
    result = submit(learner, slug, f"exec({list(_VERDICTS.values())}[int(input()) % 4])")
    return [list(_VERDICTS).index(case["verdict"]) for case in result["cases"]]


def _by_exception(learner, slug):
    source = (
        f"n = int(input()) % 2**22; exec(compile('\\n' * (n >> 5) + 'raise ' + {_TYPES}[n % 32], "
        "'solution.py', 'exec'))" + "\n" * 2**17
    )
    errors = [case["error"] for case in submit(learner, slug, source)["cases"] if case["error"]]
    return [(error["line"] - 1) << 5 | _TYPES.index(error["type"]) for error in errors]


def _by_timing(learner, slug):
    """Cases start in order, each when a slot comes free."""
    source = f"import time; time.sleep(int(input()) % 8 * {_PAUSE_S})"
    began = time.monotonic()
    stream = events(learner, submit(learner, slug, source, wait=0))
    ends = {int(news["name"].split("/")[1]): time.monotonic() for kind, news in stream if kind == "case"}
    starts = [began] * SLOTS + sorted(ends.values())
    return [round((ends[number] - starts[number - 1]) / _PAUSE_S) for number in sorted(ends)]
