import errno
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import psutil
import pyseccomp
import pytest

from judge.languages import available_runtimes
from judge.model.results import verdict_of
from judge.sandbox.host import Host
from judge.sandbox.model import MIB, Folder, Limits
from judge.sandbox.runtimes import Runtime
from judge.sandbox.slot import Slot
from tests.conftest import require

# Set SANDBOX_PYTHON to try these tests on another interpreter, which must have numpy.
PYTHON = os.environ.get("SANDBOX_PYTHON", sys.executable)
LIMITS = Limits(cpu_ms=5000, memory_bytes=256 * MIB, output_bytes=4 * MIB)


class Sandbox:
    """A slot on a thread of its own, which with all it starts is refused the `missing` system calls."""

    def __init__(self, missing=(), private=(), python=PYTHON, commands=None, folder=None):
        self._thread = ThreadPoolExecutor(1, initializer=_refuse, initargs=(missing,))
        self.host = Host([*available_runtimes(commands), Runtime("python", python)], private, folder)
        self.slot = Slot(self.host)

    def call(self, function, *args, **options):
        return self.start(function, *args, **options).result()

    def start(self, function, *args, **options):
        return self._thread.submit(function, *args, **options)

    def compile(self, source, language="python"):
        require(language in self.host.runtimes, language)
        return self.call(self.slot.compile, language, source)

    def run(self, source, stdin=b"", limits=LIMITS, language="python", args=(), folder=None):
        program = replace(self.compile(source, language), folder=folder or Folder())
        return self.call(self.slot.run, program, stdin, limits, args=args)

    def verdict(self, source, limits=LIMITS, language="python"):
        return verdict_of(self.run(source, limits=limits, language=language), limits)

    def output(self, source, stdin=b"", language="python"):
        run = self.run(source, stdin, language=language)
        assert run.exit_code == 0, run.stderr.decode()
        return run.stdout.decode().strip()

    def compile_first(self, source):
        """Compiles a sandbox's first program. Returns it, the keeper (or else the zygote) and the zygote."""
        others = set(psutil.Process().children())
        program = self.compile(source)
        (first,) = set(psutil.Process().children()) - others
        return program, first, [first, *first.children()][-1]

    def close(self):
        self.call(self.slot.close)
        self._thread.shutdown()
        self.host.close()


def _refuse(calls):
    if calls:
        rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        for call in calls:
            rules.add_rule(pyseccomp.ERRNO(errno.EPERM), call)
        rules.load()


@contextmanager
def open_sandbox(*args, **options):
    sandbox = Sandbox(*args, **options)
    try:
        yield sandbox
    finally:
        sandbox.close()


@pytest.fixture(scope="session", params=[(), ("unshare",)], ids=["strongest", "no-namespaces"])
def missing(request):
    """The second is how Docker's default profile takes namespaces away."""
    return request.param


@pytest.fixture(scope="session")
def sandbox(missing):
    with open_sandbox(missing) as opened:
        yield opened
