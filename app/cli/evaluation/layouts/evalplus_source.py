"""Follows a program of EvalPlus, in its process. It times each call, and returns digests for the values.

The values come to 250 MB, so most never leave this process. The digests that they should have never enter
it, and a program cannot work one out without the right value.
"""

import hashlib
import marshal
import signal
import time
from contextlib import redirect_stderr, redirect_stdout
from typing import Any


class Calls:
    def __init__(self, function: Any) -> None:
        self.function, self.values = function, list[Any]()

    def write(self, text: str) -> int:
        return len(text)

    def flush(self) -> None:
        pass

    def run(self, marshalled: bytes) -> "list[tuple[str, float, bool]]":
        """Makes the first few of these calls, and returns each one's digest, seconds, and if it is floats."""
        with redirect_stdout(self), redirect_stderr(self):  # a thousand calls could pass the output limit
            return self._run(marshalled)

    def _run(self, marshalled: bytes) -> "list[tuple[str, float, bool]]":
        self.values, ended, began, size = [], [], time.perf_counter(), 0
        for arguments, limit_s in marshal.loads(marshalled):
            before = time.thread_time()
            signal.setitimer(signal.ITIMER_PROF, limit_s)  # its signal ends the process
            value = self.function(*arguments)
            signal.setitimer(signal.ITIMER_PROF, 0)
            seconds = time.thread_time() - before
            try:
                data = marshal.dumps(value, 2)  # later versions depend on which objects are shared
            except ValueError:
                data = b""
            self.values.append(value)
            items = value if isinstance(value, (list, tuple)) and value else [value]
            is_floats = all(isinstance(each, float) for each in items)
            ended.append((hashlib.sha256(data).hexdigest()[:16] if data else "", seconds, is_floats))
            if (size := size + len(data)) > 1 << 20 or time.perf_counter() - began > 0.05:
                break
        return ended

    def value(self, index: int) -> Any:
        return self.values[index]
