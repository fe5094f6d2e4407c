"""Follows a program of EvalPlus, in its process. It times each call, and returns digests for the values.

The values come to 250 MB, so most never leave this process. The digests that they should have never enter
it, and a program cannot work one out without the right value.
"""

# The public names of two of these take longer to import than most programs take to run.
import _signal  # type: ignore[import-not-found]
import marshal
import sys
import time
from _blake2 import blake2b
from typing import Any


class Calls:
    def __init__(self, function: Any) -> None:
        self._function, self._values = function, list[Any]()

    def load(self, inputs: bytes, limits_s: "list[float]") -> None:
        self._inputs, self._limits_s = marshal.loads(inputs), limits_s

    def run(self, first: int) -> "list[tuple[bytes, float, bool]]":
        """Makes the next few calls. Returns each one's digest and seconds, and whether it gave floats."""
        streams, self._values, ended, size, total_s = (sys.stdout, sys.stderr), [], list[Any](), 0, 0.0
        sys.stdout = sys.stderr = self  # a thousand calls could pass the output limit
        try:
            while first + len(ended) < len(self._inputs) and size < 1 << 20 and total_s < 0.02:
                value, seconds = self._call(first + len(ended))
                self._values.append(value)
                try:
                    data = marshal.dumps(value, 2)  # later versions depend on which objects are shared
                except ValueError:
                    data = b""
                items = value if isinstance(value, (list, tuple)) and value else [value]
                is_floats = all(isinstance(each, float) for each in items)
                ended.append((data and blake2b(data, digest_size=8).digest(), seconds, is_floats))
                size, total_s = size + len(data), total_s + seconds
        finally:
            sys.stdout, sys.stderr = streams
        return ended

    def value(self, index: int) -> Any:
        """Returns a value of the latest few."""
        return self._values[index]

    def write(self, text: str) -> int:
        return len(text)

    def flush(self) -> None:
        pass

    def _call(self, index: int) -> "tuple[Any, float]":
        _signal.setitimer(_signal.ITIMER_PROF, self._limits_s[index])  # its signal ends the process
        began = time.thread_time()
        value = self._function(*self._inputs[index])
        _signal.setitimer(_signal.ITIMER_PROF, 0)
        return value, time.thread_time() - began
