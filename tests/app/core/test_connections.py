"""What one caller can hold of the server: connections, bytes and open requests."""

import asyncio
import json
import random
import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from itertools import pairwise

import psutil
import pytest

from app.core.bounds.bodies import ValueCounter
from app.core.bounds.callers import Caller, current_request
from app.core.threads import Threads
from tests.support.installation import get, log_records, refusal
from tests.support.server import Server, wait_until
from tests.support.wire import answer, connect, head

MIB = 1024 * 1024
PROBLEM = "causal-attention"
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def idle(tmp_path_factory):
    """It judges nothing."""
    with Server(tmp_path_factory.mktemp("idle"), slots=0, max_connections=64) as server:
        yield server


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("impatient"), slots=0, client_timeout_s=2) as server:
        yield server


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield lambda server, data=b"": stack.enter_context(connect(server, data))


def status_and_code(connection):
    status, body = answer(connection)
    return status, json.loads(body)["code"]


def server_side(server, connection):
    """The server's end of the connection, while it is open."""
    ends = psutil.Process(server.process.pid).net_connections()
    return [end for end in ends if end.raddr == connection.getsockname()]


def until_reading(connection):
    """The server says this once it has made room for the body."""
    assert connection.recv(25, socket.MSG_WAITALL) == b"HTTP/1.1 100 Continue\r\n\r\n"
    return connection


def batch_head(client, size):
    return head("POST /api/v1/submissions/batch", client, size, "Expect: 100-continue")


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"GET /" + b"a" * 40_000,
        head("GET /healthz", None, 0, "Cookie: " + "a" * 40_000),
        head("GET /healthz", None, 0, *["a: b"] * 101),
        head("POST /api/v1/tokens", None, None, "Transfer-Encoding: chunked") + b"0\r\na: " + b"b" * 70_000,
    ],
    ids=["address", "one header", "many headers", "trailer"],
)
def test_large_head_is_refused(idle, opened, request_bytes):
    assert status_and_code(opened(idle, request_bytes)) == (431, "head_too_large")


def test_heads_within_the_limit_never_add_up(idle, opened):
    connection = opened(idle)
    for _ in range(4):
        connection.sendall(head("GET /healthz", None, 0, "Cookie: " + "a" * 30_000))
        assert answer(connection)[0] == 200


def test_nonsense_is_refused_as_json(idle, opened):
    assert status_and_code(opened(idle, b"hello\r\n\r\n")) == (400, "not_http")


@pytest.mark.parametrize(("count", "answered"), [(5, 5), (1000, 0)])
def test_only_a_few_requests_may_be_pipelined(idle, opened, count, answered):
    requests = head("GET /healthz") * (count - 1) + head("GET /healthz", None, 0, "Connection: close")
    connection, received = opened(idle, requests), b""
    with suppress(ConnectionError):
        while piece := connection.recv(MIB):
            received += piece
    assert received.count(b"200 OK") == answered


def test_stalled_clients_are_dropped_and_slow_or_waiting_ones_are_not(impatient, opened):
    user = impatient.register()
    queued = user.post("/submissions", json={"problem": PROBLEM, "source": "1"}).json()
    waiting = opened(impatient, head(f"GET /api/v1/submissions/{queued['id']}?wait=5", user))
    silent, blank = opened(impatient), opened(impatient, b"\r\n")
    in_head, in_body = opened(impatient, b"GET /he"), opened(impatient, head("POST /api/v1/tokens", None, 9))
    unread = opened(impatient, head("GET /docs") + head("GET /static-offline-docs/swagger-ui-bundle.js") * 12)

    body = json.dumps({"problem": PROBLEM, "source": "#" * 20_000}).encode()
    slow = opened(impatient, head("POST /api/v1/submissions", user, len(body)))
    for start in range(0, len(body), 1000):
        slow.sendall(body[start : start + 1000])
        time.sleep(0.25)  # the slowness is the point

    assert (answer(slow)[0], answer(waiting)[0]) == (201, 200)
    assert silent.recv(1) == b""
    assert {status_and_code(each) for each in (blank, in_head, in_body)} == {(408, "request_too_slow")}
    wait_until(lambda: not server_side(impatient, unread))


def test_whoever_has_the_most_connections_makes_room(idle, opened):
    user = idle.register()
    uploading = until_reading(opened(idle, batch_head(user, 2)))
    flood = [opened(idle, b"GET /") for _ in range(200)]
    assert idle.client().get("/languages").status_code == 200
    assert sum(bool(server_side(idle, each)) for each in flood[::10]) <= 7
    uploading.sendall(b"{}")
    assert answer(uploading)[0] == 422


def test_buffers_of_unread_answers_are_bounded(embedded, opened):
    server = embedded.serve(slots=0)
    user = server.register()
    body = json.dumps({"problem": PROBLEM, "source": "#" + "\1" * 250_000}).encode()
    id = user.post("/submissions", content=body, headers=JSON).json()["id"]
    for _ in range(80):
        opened(server, head(f"GET /api/v1/submissions/{id}", user) * 6)
    wait_until(lambda: "dropped to make room" in server.log)
    assert get(user, f"/submissions/{id}")["id"] == id


def test_bodies_without_a_token_are_small(idle):
    for path, size, limit in (
        ("/api/v1/tokens", 17_000, 16),
        ("/login", 17_000, 16),
        ("/fragments/source", MIB, 512),
    ):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        response = idle.client().post(idle.url + path, content=b"a" * size, headers=form)
        assert response.status_code == 413
        assert f"the limit here is {limit} KiB" in response.text


def test_bytes_in_flight_are_shared_out(idle, opened):
    first, second, third = (idle.register() for _ in range(3))
    holding = until_reading(opened(idle, batch_head(first, 30 * MIB)))
    assert status_and_code(opened(idle, batch_head(first, 10 * MIB))) == (429, "too_many_bytes")
    until_reading(opened(idle, batch_head(second, 10 * MIB)))
    queued = [opened(idle, batch_head(client, 10 * MIB)) for client in (third, idle.admin)]

    long_program = {"problem": PROBLEM, "source": "#" * 200_000}
    assert first.post("/submissions", json=long_program).status_code == 201
    assert select.select(queued, [], [], 0)[0] == []
    holding.close()
    for connection in queued:
        until_reading(connection)


def test_admin_waits_for_room_where_a_user_is_refused(idle):
    body = b'{"submissions": []' + b" " * 20 * MIB + b"}"
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(
            lambda _: idle.admin.post("/submissions/batch", content=body, headers=JSON), range(4)
        )
        assert [each.status_code for each in answers] == [422] * 4


def test_dribbled_body_gives_way_to_one_that_waits(impatient, opened):
    slow = until_reading(opened(impatient, batch_head(impatient.register(), 30 * MIB)))
    waiting = opened(impatient, batch_head(impatient.register(), 30 * MIB))

    def dribble():
        with suppress(ConnectionError):
            slow.sendall(b" " * 1000)
        return select.select([waiting], [], [], 0)[0]

    wait_until(dribble, 20)
    until_reading(waiting)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_json_that_would_balloon_is_refused_unparsed(idle, encoding):
    body = ('{"a": "\u2222", "b": [' + "{}," * 1_000_000 + "{}]}").encode(encoding)
    response = idle.register().post("/submissions/batch", content=body, headers=JSON)
    assert "too many values" in refusal(response, 413)


def test_punctuation_in_programs_is_not_counted(idle):
    item = {"problem": PROBLEM, "source": '#"\\' + "{}," * 80_000}
    assert idle.register().post("/submissions/batch", json={"submissions": [item] * 5}).status_code == 201


def test_values_are_counted_wherever_the_pieces_end():
    generator = random.Random(1)
    for _ in range(500):
        texts = ["".join(generator.choices('\\",[{a', k=generator.randrange(8))) for _ in range(5)]
        data, counter = json.dumps([{text: text} for text in texts]).encode(), ValueCounter()
        cuts = [0, *sorted(generator.sample(range(len(data)), 20)), len(data)]
        assert [counter.feed(data[start:end]) for start, end in pairwise(cuts)][-1] == 10, data


@pytest.mark.parametrize("ensure_ascii", [True, False])
@pytest.mark.parametrize(("text", "is_wide"), [("火", False), ("\N{FIRE}", True)])
def test_wide_text_is_noticed_byte_by_byte(text, is_wide, ensure_ascii):
    counter = ValueCounter()
    for byte in json.dumps(text, ensure_ascii=ensure_ascii).encode():
        counter.feed(bytes([byte]))
    assert counter.is_wide == is_wide


def test_one_callers_rush_for_threads_does_not_delay_another():
    threads, order = Threads(1), []

    async def call(user_id):
        current_request.set({"caller": Caller(user_id)})
        await threads.run(order.append, user_id)

    async def rush():
        await asyncio.gather(*map(call, [1] * 20 + [2]))

    asyncio.run(rush())
    assert order.index(2) == 1


def test_no_route_waits_for_a_strangers_body(idle, opened):
    paths = get(idle.client(), f"{idle.url}/openapi.json")["paths"]
    guarded = [
        f"{method.upper()} {path.replace('{', '').replace('}', '')}"
        for path, methods in paths.items()
        for method, operation in methods.items()
        if "security" in operation and "requestBody" in operation
    ]
    assert len(guarded) > 5
    for line in guarded:
        assert status_and_code(opened(idle, head(line, None, 10))) == (401, "token_required"), line


def test_waits_and_streams_are_limited_until_their_clients_go(embedded, opened):
    server = embedded.serve(slots=0, max_waits=2, max_streams=2)
    user = server.register()
    id = user.post("/submissions", json={"problem": PROBLEM, "source": "1"}).json()["id"]

    def open_three(path, client):
        return [opened(server, head(f"GET /api/v1/submissions/{id}{path}", client)) for _ in range(3)]

    def refused(connections):
        answered = select.select(connections, [], [], 0)[0]
        return [each for each in answered if each.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 429"]

    def finished():
        return sum(
            record.get("path", "").startswith("/api/v1/submissions/") for record in log_records(server)
        )

    for path, code in (("?wait=60", "too_many_waits"), ("/events", "too_many_streams")) * 2:
        before, trusted, limited = finished(), open_three(path, server.admin), open_three(path, user)
        [one_too_many] = wait_until(partial(refused, limited))
        assert status_and_code(one_too_many) == (429, code)
        assert not refused(trusted)
        for connection in trusted + limited:
            connection.close()
        wait_until(lambda before=before: finished() == before + 6)
    assert "Traceback" not in server.log
