import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest

from judge.sandbox.model import MIB
from tests.app.compat import test_judge0 as judge0
from tests.app.compat.conftest import judge0_client
from tests.conftest import require
from tests.support.installation import at_once, get, refusal, unique
from tests.support.server import A_PLUS_B, submit, wait_until

SUM = {"source": A_PLUS_B, "cases": [{"input": "1 2", "answer": "3"}]}
ASLEEP = {  # known from outside by its eight threads
    "source": "import threading, time\nfor _ in range(7): threading.Timer(50, int).start()\ntime.sleep(50)",
    "time_limit_ms": 60_000,
    "cases": [{"answer": None}],
}


def program(source, **fields):
    return {"source": source, "cases": [{"answer": None}]} | fields


def execute(client, *items, **params):
    response = client.post("/executions", json={"items": items}, params=params)
    assert response.status_code == 200, response.text
    return response.json()["items"]


@contextmanager
def posted(client, path, body):
    """A connection of its own that has sent the request, and has read nothing yet."""
    with closing(http.client.HTTPConnection(client.base_url.host, client.base_url.port, timeout=120)) as link:
        headers = {"Authorization": client.headers["authorization"], "Content-Type": "application/json"}
        link.request("POST", f"/api/v1{path}", json.dumps(body), headers)
        yield link


def require_languages(client, *names):
    offered = [each["name"] for each in get(client, "/languages")["items"]]
    for name in names:
        require(name in offered, name)


def busy_slots(server):
    return sum(worker["busy_slots"] for worker in get(server.admin, "/admin/workers")["items"])


def sleepers(node):
    found = 0
    for child in psutil.Process(node.process.pid).children(recursive=True):
        try:
            found += child.num_threads() == 8
        except psutil.NoSuchProcess:
            continue
    return found


def test_a_faulty_item_fails_alone(server, user):
    faulty = {
        "must be keys with values": 7,
        "source: is required": {"tests": "pass"},
        "either cases or tests": {"source": "pass"},
        "cases: must not be empty": SUM | {"cases": []},
        "cases.0.answer: is required": SUM | {"cases": [{"input": "1 2"}]},
        "tests: is empty": {"source": "pass", "tests": " "},
        "time_limit: is unknown": SUM | {"time_limit": 1},
        "Unknown language 'cobol'": SUM | {"language": "cobol"},
        "time_limit_ms: may be at most 15000": SUM | {"time_limit_ms": 15_001},
        "memory_limit_mb: may be at most 1024": SUM | {"memory_limit_mb": 1025},
        "cases: may be at most 100": SUM | {"cases": SUM["cases"] * 101},
        "source: ": SUM | {"source": "\ud800"},
        "cases.0.input: ": SUM | {"cases": [{"input": "\ud800", "answer": ""}]},
        "\\ud800": SUM | {"function": {"name": "f", "parameters": {"x": "json"}}, "language": "\\ud800"},
        "tests.1: is empty": {"source": "pass", "tests": ["f()", ""]},
        "never use the source": {"source": "x = 1", "tests": "assert 1"},
        "only with tests": SUM | {"sealed": True},
        "checker: needs a service account": SUM | {"checker": "exit(42)"},
        "The tests do not compile": {"source": "pass", "tests": "assert ("},
    }
    body = {"items": [each for item in faulty.values() for each in (item, SUM)]}
    with posted(user, "/executions", body) as link:
        results = json.load(link.getresponse())["items"]
    assert [result["verdict"] for result in results] == [None, "AC"] * len(faulty)
    for cause, result in zip(faulty, results[::2], strict=True):
        assert cause in result["error"]
    assert execute(user) == []
    assert "1000" in refusal(user.post("/executions", json={"items": [SUM] * 1001}), 422)
    refusal(server.client().post("/executions", json={"items": [SUM]}), 401)


def test_results_come_in_order_with_whole_outputs(server):
    service, text = server.service_account(), '中"\0😀'
    items = [program(f"print({number})") for number in range(150)]
    items[40] = program(f"import sys; print({text!r} * 700_000); sys.stderr.write('e' * 100_000); exit(3)")
    items[41] = program("import os; os.write(1, b'a\\xff'); os.kill(os.getpid(), 15)")
    runs = [result["cases"][0] for result in execute(service, *items)]
    long, killed = runs.pop(40), runs.pop(40)
    assert [int(run["stdout"]) for run in runs] == [*range(40), *range(42, 150)]
    assert long["stdout"] == text * 700_000 + "\n"
    assert (len(long["stderr"]), long["exit_code"], long["truncated"]) == (100_000, 3, False)
    assert (killed["stdout"], killed["exit_code"]) == ("a\ufffd", -15)


def test_tests_and_checkers_give_their_results(server):
    tests = {
        "prompt": "def f(x):\n",
        "source": "    return x",
        "tests": ["def test_f(): assert f(1)", "f(0)"],
    }
    items = tests, tests | {"sealed": False}, SUM | {"checker": "exit(43)"}
    results = execute(server.service_account(), *items)
    assert [(each["verdict"], each["sealed"]) for each in results] == [
        ("AC", True),
        ("AC", False),
        ("WA", None),
    ]
    assert [case["name"] for case in results[0]["cases"]] == ["test_f", None]


def test_messages_are_in_the_readers_locale(user):
    function = {"name": "f", "parameters": {}}
    wrong = {
        "source": "def f(): return [1]",
        "function": function,
        "cases": [{"input": "[]", "answer": "[2]"}],
    }
    results = execute(user, wrong, {"source": "exit()", "tests": "f()"}, {"source": ""}, lang="zh")
    texts = (
        results[0]["cases"][0]["difference"]["message"],
        results[1]["cases"][0]["message"],
        results[2]["error"],
    )
    assert [text.isascii() for text in texts] == [False] * 3


def test_languages_may_be_mixed(server, user):
    require_languages(user, "c")
    in_c = SUM | {"language": "c", "source": '#include <stdio.h>\nint main() { puts("3"); }'}
    items = SUM, in_c, in_c | {"source": "int main( {"}, {"language": "c", "source": "", "tests": "pass"}, SUM
    assert [result["verdict"] for result in execute(user, *items)] == ["AC", "AC", "CE", None, "AC"]


def test_a_run_takes_limits_and_says_when_its_output_is_cut(user, slug):
    def run(source, **fields):
        return user.post("/runs", json={"source": source} | fields)

    assert run("x = bytearray(b'x') * (64 << 20)", memory_limit_mb=32).json()["verdict"] == "MLE"
    assert run("while True: pass", time_limit_ms=50).json()["time_ms"] < 3000
    assert [run(f"print('x' * {size})").json()["truncated"] for size in (MIB - 1, MIB)] == [False, True]
    assert run("exit(4)").json()["exit_code"] == 4
    assert "at most 15000" in refusal(run("pass", time_limit_ms=15_001), 422)
    assert "not both" in refusal(run("pass", time_limit_ms=100, problem=slug), 422)
    assert "did you mean stdin" in refusal(run("pass", stdim=""), 422)


def test_a_run_reads_line_ends_as_a_case_does(user, slug):
    def read(**fields):
        body = {"source": "import sys; print(sys.stdin.buffer.read())", "stdin": "\ufeff5\r\n6\r7"}
        return user.post("/runs", json=body | fields).json()["stdout"].strip()

    assert (read(), read(problem=slug)) == (r"b'5\n6\n7'", r"b'5\n6\n7\n'")


def test_a_run_with_no_problem_has_hints_and_the_line_of_a_compile_error(user):
    broken, starved = (user.post("/runs", json={"source": each}).json() for each in ("\nprint(", "input()"))
    assert (broken["verdict"], broken["error_line"], broken["exit_code"]) == ("CE", 2, None)
    assert "never closed" in broken["message"]
    assert "Check that the input is complete" in starved["hint"]["text"]


def test_every_way_in_gives_a_program_the_python_that_has_its_imports(server, user):
    require_languages(user, "python-science")
    source = "from sortedcontainers import SortedList  # a torch\nprint(SortedList([2, 1])[0])"
    assert user.post("/runs", json={"source": source}).json()["stdout"] == "1\n"
    in_tests = {"source": "x = 1", "tests": "import sortedcontainers\nassert x"}
    items = program(source), SUM, in_tests, program(source, language="python-plain")
    assert [each["verdict"] for each in execute(user, *items)] == ["AC", "AC", "AC", "RE"]
    fused = user.post(f"{server.url}/sandboxfusion/run_code", json={"code": source, "language": "python"})
    assert fused.json()["run_result"]["stdout"] == "1\n"
    with judge0_client(server, user) as api:
        assert judge0.run(api, source)["stdout"] == "1\n"
        assert judge0.finished(api, judge0.enqueue(api, source))[0]["stdout"] == "1\n"


@pytest.mark.matrix
@pytest.mark.parametrize("server", ["sqlite"], indirect=True)
def test_each_api_builds_and_runs_as_its_users_expect(server, user):
    require_languages(user, "cpp", "java")

    def fuse(code, language):
        body = {"code": code, "language": language}
        return user.post(f"{server.url}/sandboxfusion/run_code", json=body).json()["run_result"]

    java = "public class Main { public static void main(String[] a) { assert 1 == 2; } }"
    cpp = '#include <cstdio>\nint main() { printf("%ld", __cplusplus); }'
    assert "AssertionError" in fuse(java, "java")["stderr"]
    assert fuse(cpp, "cpp")["stdout"] == "201703"
    assert execute(user, program(java, language="java"))[0]["verdict"] == "RE"
    with judge0_client(server, user) as api:
        assert judge0.run(api, java, language_id=62)["status_id"] == 3
        assert [judge0.run(api, cpp, language_id=id)["stdout"] for id in (54, 105)] == ["201402", "201703"]


def test_a_token_that_was_just_used_is_refused_once_revoked(server):
    user = server.register(name := unique("revoked"))
    for _ in range(2):
        execute(user, SUM)
    server.admin.patch(f"/admin/users/{name}", json={"disabled": True}).raise_for_status()
    refusal(user.post("/runs", json={"source": "pass"}), 401)


def test_the_work_stops_when_its_client_goes(server):
    service = server.service_account()
    with posted(service, "/executions", {"items": [ASLEEP] * 100}):
        wait_until(lambda: sleepers(server.judge) == 2)
    wait_until(lambda: not sleepers(server.judge))
    assert execute(service, SUM)[0]["verdict"] == "AC"


def test_a_learner_is_charged_for_each_program(embedded):
    server = embedded.serve(submission_rate="10/hour")
    learner = server.register()
    execute(learner, *[SUM] * 6, {"source": "faulty, so never run"})
    refusal(learner.post("/executions", json={"items": [SUM] * 5}), 429)
    execute(learner, *[SUM] * 4)
    refusal(learner.post("/runs", json={"source": "pass"}), 429)
    assert len(execute(server.service_account(), *[SUM] * 50)) == 50


def test_a_service_at_256_threads_waits_its_turn_and_leaves_learners_theirs(embedded):
    server = embedded.serve()
    service, learner, slug = server.service_account(), server.register(), server.add_problem()

    def echo(number):
        case = {"input": f"{number} " + "x" * 400_000, "answer": str(number)}
        with posted(
            service, "/executions", {"items": [program("print(input().split()[0])", cases=[case])]}
        ) as link:
            return json.load(link.getresponse())["items"][0]["verdict"]

    with ThreadPoolExecutor(256) as threads:
        busy = {"items": [ASLEEP] * 6}
        with posted(service, "/executions", busy), posted(service, "/executions", busy):
            wait_until(lambda: busy_slots(server) == 2)
            echoes = [threads.submit(echo, number) for number in range(256)]
            assert submit(learner, slug, A_PLUS_B + "#" * 100_000)["verdict"] == "AC"
        assert [each.result() for each in echoes] == ["AC"] * 256


def test_long_outputs_do_not_pile_up_in_the_server(embedded):
    server = embedded.serve()
    count, size = 40, 16 * MIB

    def peak_bytes():
        with open(f"/proc/{server.process.pid}/status") as status:
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024

    service, before = server.service_account(), peak_bytes()
    with posted(service, "/executions", {"items": [program(f"print('~' * {size - 1})")] * count}) as link:
        response = link.getresponse()
        wait_until(lambda: busy_slots(server) == 0)
        assert sum(piece.count(b"~") for piece in iter(lambda: response.read(MIB), b"")) == count * (size - 1)
    assert peak_bytes() - before < count * size / 2


def test_a_large_request_spreads_over_the_workers_that_have_its_language(cluster):
    server, first, second = at_once(
        lambda: cluster.serve(slots=0),
        lambda: cluster.work(1, languages='["python"]'),
        lambda: cluster.work(1, languages='["python", "python-plain"]'),
    )
    wait_until(lambda: "python-plain" in [each["name"] for each in get(server.admin, "/languages")["items"]])
    assert {
        each["verdict"] for each in execute(server.admin, *[SUM | {"language": "python-plain"}] * 30)
    } == {"AC"}
    with posted(server.admin, "/executions", {"items": [ASLEEP] * 100}):
        wait_until(lambda: sleepers(first) and sleepers(second))
