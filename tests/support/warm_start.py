"""Runs `emberjudge` in a fork of a process that has imported most of it, which shortens its start.

Each command starts cold the first time, so that its own imports are tested too.
"""

import atexit
import multiprocessing
import os
import signal
import subprocess
import sys

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.warm_server"])

is_allowed = False  # the tests set this, and the benchmarks leave it
_started_cold = set()


def start(command, environment, stdout, stderr, cwd=None):
    """Returns a `Popen`, or its like. The two outputs are open files with names, and may be the same."""
    name = " ".join(command[1 : 3 if command[1] == "problem" else 2])
    if is_allowed and name in _started_cold:
        return _Fork(command, environment, stdout.name, stderr.name, cwd or os.getcwd())
    _started_cold.add(name)
    return start_cold(command, environment, stdout, stderr, cwd)


def start_cold(command, environment, stdout, stderr, cwd=None):
    return subprocess.Popen(command, env=environment, stdout=stdout, stderr=stderr, cwd=cwd)


class _Fork:
    """As much of `Popen` as the tests use."""

    def __init__(self, *arguments):
        self._process = _FORKS.Process(target=_run, args=arguments, daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self._process.name, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(command, environment, stdout, stderr, cwd):
    from app.cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = command
    for descriptor, path in enumerate((stdout, stderr), 1):
        with open(path, "a") as file:
            os.dup2(file.fileno(), descriptor)
    try:
        main()
    finally:
        atexit._run_exitfuncs()
