"""The nodes of one judge, and what the service's tests keep asking of them."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor

import httpx2

from tests.support.server import A_PLUS_B, Node, Server, run_command, wait_until

WRONG = "print(0)\n"
ENDLESS = "while True: pass\n"


def sleepy(seconds):
    """A right solution that takes a while and leaves the processors free."""
    return f"import time; time.sleep({seconds})\n{A_PLUS_B}"


def unique(prefix):
    return f"{prefix}-{secrets.token_hex(4)}"


class Installation:
    def __init__(self, stack, folder, database_url=None):
        self._stack = stack
        self.folder, self.data_dir, self.database_url = folder, folder / "data", database_url

    def serve(self, slots=2, **settings):
        return self._stack.enter_context(
            Server(self.data_dir, slots, database_url=self.database_url, **settings)
        )

    def work(self, slots=2, **settings):
        folder = self.folder / unique("worker")
        return self._stack.enter_context(
            Node(folder, "worker", "--slots", slots, database_url=self.database_url, **settings)
        )

    def serve_and_judge(self, **settings):
        """The server. Its `judge` is the node that has the slots."""
        if self.database_url:
            server, judge = at_once(lambda: self.serve(slots=0), lambda: self.work(**settings))
        else:
            server = judge = self.serve(**settings)
        server.judge = judge
        return server

    def run(self, *args):
        return run_command(*args, data_dir=self.data_dir, database_url=self.database_url)


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def get(client, path, **params):
    response = client.get(path, params=params)
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response, status):
    assert response.status_code == status, response.text
    return response.json()["detail"]


def submit_batch(client, problem, sources, wait=0):
    body = {"submissions": [{"problem": problem, "source": source} for source in sources]}
    response = client.post("/submissions/batch", params={"wait": wait}, json=body)
    assert response.status_code == 201, response.text
    return response.json()["items"]


def current(client, submission):
    return get(client, f"/submissions/{submission['id']}")


def finished(client, submission):
    result = get(client, f"/submissions/{submission['id']}", wait=60)
    assert result["status"] == "done"
    return result


def until_running(client, submission):
    wait_until(lambda: current(client, submission)["status"] == "running")


def events(client, submission):
    with client.stream("GET", f"/submissions/{submission['id']}/events") as response:
        for event in httpx2.EventSource(response):
            yield event.event, json.loads(event.data)


def log_records(node):
    return [json.loads(line) for line in node.log.split("\n")[:-1] if line.startswith("{")]


def judged_ids(node):
    return [record["submission"] for record in log_records(node) if record["event"] == "judged"]
