"""The real `emberjudge` command, in a process of its own."""

import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx2

from tests.support import warm_start
from tests.support.seeding import seed

ROOT = Path(__file__).parents[2]
COMMAND = str(Path(sys.executable).with_name("emberjudge"))
ADMIN_TOKEN = "admin-token-for-tests"
PASSWORD = "a long phrase"

A_PLUS_B = "a, b = map(int, input().split())\nprint(a + b)\n"


def sum_problem(cases=3, **changes):
    """A problem as JSON that A_PLUS_B solves. Its first case is the sample."""
    data = [
        {"input": f"{n} {n + 1}\n", "answer": f"{2 * n + 1}\n", "sample": n == 1} for n in range(1, cases + 1)
    ]
    return {"title": "Sum", "statement": "Print $a + b$.", "cases": data} | changes


def environment(**settings):
    """Ours, with these settings in place of the developer's own."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("EMBERJUDGE_")}
    return kept | {
        f"EMBERJUDGE_{name.upper()}": str(value) for name, value in settings.items() if value is not None
    }


def run_command(*args, cwd=None, **settings):
    command = [COMMAND, *map(str, args)]
    with tempfile.NamedTemporaryFile("w+") as stdout, tempfile.NamedTemporaryFile("w+") as stderr:
        process = warm_start.start(command, environment(**settings), stdout, stderr, cwd)
        try:
            status = process.wait(300)
        finally:
            process.kill()
        return subprocess.CompletedProcess(
            command, status, *(Path(each.name).read_text() for each in (stdout, stderr))
        )


def wait_until(condition, timeout_s=30):
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


class Node:
    """`emberjudge ARGS`, started and ready. Leaving the block kills it."""

    def __init__(self, data_dir, *args, command=COMMAND, first_start=False, **settings):
        self._launch = warm_start.start_cold if first_start else warm_start.start
        self.data_dir = Path(data_dir)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        if not first_start:
            seed(self.data_dir, settings.get("database_url"))
        # The other languages' self-tests take seconds of a processor; `languages=None` asks for them.
        self.settings = {"data_dir": data_dir, "admin_token": ADMIN_TOKEN, "languages": "[]"} | settings
        self._command = [command, *map(str, args)]
        self._log = self.data_dir / f"log-{secrets.token_hex(4)}"
        self.start()

    def start(self):
        with self._log.open("w") as log:
            self.process = self._launch(self._command, environment(**self.settings), log, log)
        try:
            wait_until(lambda: " is ready " in self.log or self.process.poll() is not None, 60)
            assert self.process.poll() is None, self.log
        except BaseException:
            self.stop(signal.SIGKILL)
            raise

    @property
    def log(self):
        return self._log.read_text()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGKILL)


class Server(Node):
    def __init__(self, data_dir, slots=2, **settings):
        self._clients = []
        super().__init__(data_dir, "serve", "--slots", slots, "--port", 0, **settings)
        self.url = re.search(r"ready at (\S+)", self.log)[1]
        self._command[-1] = self.url.rpartition(":")[2]  # a restart keeps the port
        self.admin = self.client(self.settings["admin_token"])

    def client(self, token=None):
        """Its paths are relative to /api/v1."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._clients.append(
            httpx2.Client(
                base_url=f"{self.url}/api/v1", headers=headers, timeout=120, verify=False, trust_env=False
            )
        )
        return self._clients[-1]

    def register(self, username=None):
        body = {"username": username or f"user-{secrets.token_hex(4)}", "password": PASSWORD}
        return self.client(self.client().post("/users", json=body).raise_for_status().json()["token"])

    def service_account(self):
        body = {"username": f"service-{secrets.token_hex(4)}", "password": PASSWORD}
        self.admin.post("/admin/users", json=body | {"is_service": True}).raise_for_status()
        return self.client(self.client().post("/tokens", json=body).raise_for_status().json()["token"])

    def add_problem(self, problem=None, slug=None):
        slug = slug or f"problem-{secrets.token_hex(4)}"
        response = self.admin.put(f"/admin/problems/{slug}", json=problem or sum_problem())
        assert response.is_success, response.text
        return slug

    def close_other_clients(self):
        """Closes all but the admin's, which came first."""
        while len(self._clients) > 1:
            self._clients.pop().close()

    def __exit__(self, *error):
        self.close_other_clients()
        self.admin.close()
        super().__exit__(*error)


def submit(client, problem, source, wait=60, **more):
    response = client.post(
        "/submissions", params={"wait": wait}, json={"problem": problem, "source": source} | more
    )
    assert response.status_code == 201, response.text
    return response.json()
