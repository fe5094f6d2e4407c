from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from sandbox_fusion import RunCodeRequest, run_code

from app.compat.heartbeat import BEAT_S
from judge.languages import LANGUAGES
from tests.app.compat.conftest import token_of
from tests.conftest import require
from tests.support.server import A_PLUS_B, wait_until

on_sqlite = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


def endpoint(server, account):
    return server.url.replace("://", f"://x:{token_of(account)}@") + "/sandboxfusion"


def post(server, account, code, timeout=120, **more):
    """As verl does it: on a new connection, with no header of its own."""
    usual = {"compile_timeout": 10, "run_timeout": 10, "stdin": None, "memory_limit_MB": 1024}
    body = usual | {"code": code, "language": "python", "files": {}, "fetch_files": []} | more
    return requests.post(f"{endpoint(server, account)}/run_code", json=body, timeout=timeout)


def test_the_official_client_reads_each_ending(server, user):
    def run(code, **more):
        return run_code(RunCodeRequest(code=code, language="python", **more), endpoint(server, user), 1)

    right = run(A_PLUS_B, stdin="1 2\n")
    assert (right.status, right.compile_result) == ("Success", None)
    assert (right.run_result.stdout, right.run_result.return_code) == ("3\n", 0)
    for code, return_code, stderr in (("def f(:", 1, "SyntaxError"), ("1/0", 1, "Zero"), ("exit(3)", 3, "")):
        failed = run(code)
        assert (failed.status, failed.compile_result, failed.run_result.status) == (
            "Failed",
            None,
            "Finished",
        )
        assert failed.run_result.return_code == return_code
        assert stderr in failed.run_result.stderr
    late = run("import time; print('a', flush=True); time.sleep(30)", run_timeout=0.1)
    assert (late.status, late.run_result.status, late.run_result.stdout) == (
        "Failed",
        "TimeLimitExceeded",
        "a\n",
    )


@on_sqlite
@pytest.mark.parametrize(
    ("language", "ours", "code", "printed"),
    [
        ("nodejs", "javascript", "console.log(3)", "3\n"),
        ("go_test", "go", 'package a\nimport "testing"\nfunc TestA(t *testing.T) {}', "PASS\n"),
        ("rust", "rust", 'fn main() { print!("{}", cfg!(debug_assertions)) }', "true"),
    ],
)
def test_other_languages_have_their_names_there(server, user, language, ours, code, printed):
    require(LANGUAGES[ours].is_installed(), ours)
    assert post(server, user, code, language=language).json()["run_result"]["stdout"] == printed


@on_sqlite
def test_output_comes_whole_and_a_passed_limit_is_a_failure(server, user):
    whole = post(server, user, "print('好' * 3_000_000)", memory_limit_MB=-1).json()
    assert whole["run_result"]["stdout"] == "好" * 3_000_000 + "\n"
    for code, cause in (("print('a' * (17 << 20))", "Output limit"), ("b'a' * int(2e8)", "Memory limit")):
        answer = post(server, user, code, memory_limit_MB=100).json()
        assert (answer["status"], answer["run_result"]["status"]) == ("Failed", "Finished")
        assert answer["run_result"]["return_code"] != 0
        assert cause in answer["message"]


@on_sqlite
def test_a_program_gets_its_compiler(server, user):
    languages = [each["name"] for each in user.get("/languages").json()["items"]]
    if "c" not in languages:
        pytest.skip("needs gcc")
    built = post(server, user, '#include <stdio.h>\nint main() { puts("hi"); }', language="c").json()
    assert (built["compile_result"]["return_code"], built["run_result"]["stdout"]) == (0, "hi\n")
    broken = post(server, user, "int main( {", language="c").json()
    assert (broken["status"], broken["run_result"], broken["compile_result"]["return_code"]) == (
        "Failed",
        None,
        1,
    )
    assert "error" in broken["compile_result"]["stderr"]


@on_sqlite
def test_what_cannot_be_honoured_is_refused_by_name(server, user):
    for name, value in {
        "language": "lean",
        "run_timeout": 16,
        "memory_limit_MB": 2048,
    }.items():
        refused = post(server, user, "print(1)", **{name: value})
        assert refused.status_code == 422
        assert refused.json()["detail"].startswith(f"{name}:")
    assert post(server, user, "print(1)", from_a_later_release=1).json()["status"] == "Success"


def test_a_service_account_waits_its_turn_and_a_learner_is_charged(embedded):
    server = embedded.serve(submission_rate="2/hour", max_runs=1)
    service, learner = server.service_account(), server.register()
    with ThreadPoolExecutor(64) as pool:
        answers = list(pool.map(lambda n: post(server, service, A_PLUS_B, stdin=f"{n} 1"), range(128)))
    assert [each.json()["run_result"]["stdout"] for each in answers] == [f"{n + 1}\n" for n in range(128)]
    assert [post(server, learner, "pass").status_code for _ in range(3)] == [200, 200, 429]


def test_a_client_that_gives_up_on_silence_gets_every_answer_however_long_it_waits(embedded):
    server, patience_s = embedded.serve(slots=1), BEAT_S + 2
    service, length = server.service_account(), "print(len(input()))"
    sizes = [1, 2, *[12_000_000] * 4]  # more than the server holds in memory at once
    with ThreadPoolExecutor(8) as pool:
        slow = pool.submit(post, server, service, f"import time; time.sleep({patience_s + 2})", patience_s)
        wait_until(lambda: server.admin.get("/admin/workers").json()["items"][0]["busy_slots"])
        answers = list(pool.map(lambda n: post(server, service, length, patience_s, stdin="a" * n), sizes))
    assert slow.result().json()["status"] == "Success"
    assert [int(each.json()["run_result"]["stdout"]) for each in answers] == sizes


def test_a_judge_with_no_slots_answers_what_verl_retries(embedded):
    server = embedded.serve(slots=0)
    assert post(server, server.admin, "pass").status_code == 504
