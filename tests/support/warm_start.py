"""Runs `emberjudge` in a fork of a process that has imported the server, which saves most of its start."""

import multiprocessing
import os
import subprocess
import sys

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.warm_server"])


class WarmCommand:
    """As much of `Popen` as the tests use."""

    def __init__(self, command, environment, log):
        self._process = _FORKS.Process(target=_run, args=(command, environment, str(log)), daemon=True)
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
        self._process.kill()


def _run(command, environment, log):
    from app.cli import main

    os.environ.clear()
    os.environ.update(environment)
    sys.argv = command
    with open(log, "w") as file:
        for descriptor in (1, 2):
            os.dup2(file.fileno(), descriptor)
    main()
