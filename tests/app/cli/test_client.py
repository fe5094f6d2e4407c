"""The commands that talk to a server."""

import json
import re
import socket
import subprocess
import sys

import pytest

from tests.judge.packages.building import CURRENT, as_folder
from tests.support.classes import Class
from tests.support.server import A_PLUS_B, ADMIN_TOKEN, Server, environment

# The command as on a system that is not Linux, and that has none of the modules that Windows lacks.
ELSEWHERE = """
import sys, sysconfig
sysconfig.get_config_vars()
sys.modules.update(dict.fromkeys("fcntl resource pwd grp termios uvloop pyseccomp py_landlock".split()))
sys.platform = "freebsd14"
from app.cli import main
main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        running.add_problem(slug="sum")
        yield running


@pytest.fixture
def client(emberjudge, server, tmp_path):
    (tmp_path / "a.py").write_text(A_PLUS_B)
    return lambda *args, **more: emberjudge(*args, **{"url": server.url, "token": ADMIN_TOKEN} | more)


@pytest.fixture
def elsewhere(server, tmp_path):
    settings = environment(url=server.url, token=ADMIN_TOKEN, data_dir=tmp_path / "data")
    return lambda command: subprocess.run(
        [sys.executable, "-c", ELSEWHERE, *command.split()],
        env=settings,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
    )


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_submit_shows_each_case_and_exits_by_the_verdict(client, tmp_path):
    right = client("submit", "sum", "a.py")
    assert right.returncode == 0
    assert sorted(line.split()[0] for line in right.stdout.splitlines() if " ms " in line) == [
        *("sample/1", "secret/1", "secret/2")
    ]
    (tmp_path / "a.py").write_text("print(5)")
    wrong = client("submit", "sum", "a.py", "--json")
    assert (wrong.returncode, json.loads(wrong.stdout)["score"]) == (1, 50)


@pytest.mark.matrix
def test_teacher_goes_from_nothing_to_a_live_problem_and_back(client, server, tmp_path):
    package = tmp_path / "smallest"
    assert client("problem", "new", "smallest").returncode == 0
    edit(package / "submissions/accepted/reference.py", "number > largest", "number < largest")
    edit(package / "data/sample/1.ans", "7", "3")

    edit(package / "statement/problem.en.md", "largest", "smallest")
    assert "the statement (zh)" in client("problem", "push", "smallest").stderr
    for name in ("problem.yaml", "emberjudge.yaml"):
        text = re.sub(r".*zh:.*\n| \(example\)", "", (package / name).read_text())
        (package / name).write_text(text.replace("Largest", "Smallest").replace("negative", "positive"))
    for path in [
        *package.glob("*/*.zh.md"),
        *package.glob("solution/*.en.md"),
        *package.glob("tutor/*/*.md"),
    ]:
        path.unlink()

    stale = client("problem", "push", "smallest")
    assert (stale.returncode, "gets WA on secret/" in stale.stderr) == (1, True)
    before = (package / "data/secret/01-single.in").read_text()
    assert "Wrote 4 hidden cases" in client("problem", "build", "smallest", "--seed", 7).stdout
    assert (package / "data/secret/01-single.in").read_text() != before
    verified = client("problem", "verify", "smallest")
    assert verified.returncode == 0
    assert "mistake starts-from-zero: caught by sample/1, secret/01-single" in verified.stdout

    assert "nothing was published" in client("problem", "push", "smallest", "--dry-run").stdout
    assert server.admin.get("/problems/smallest").status_code == 404
    assert "Version 1 is live" in client("problem", "push", "smallest").stdout
    assert client("problem", "pull", "smallest", "-o", "again").returncode == 0
    assert "generators/seed.txt" in client("problem", "build", "again").stdout
    assert "Version 1 is unchanged" in client("problem", "push", "again", "--slug", "smallest").stdout


def test_teacher_publishes_with_their_own_token(client, server):
    token = Class.make(server).teacher.headers["Authorization"].removeprefix("Bearer ")
    client("problem", "new", "teachers", "--example", "quiz")
    assert "Version 1 is live" in client("problem", "push", "teachers", token=token).stdout


def test_local_server_is_reached_with_its_own_admin_token_and_past_any_proxy(client, tmp_path, monkeypatch):
    as_folder({"data/admin-token": ADMIN_TOKEN + "\n"}, tmp_path)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{unused.getsockname()[1]}"
        for name, value in (("http_proxy", nowhere), ("no_proxy", ""), ("NO_PROXY", "")):
            monkeypatch.setenv(name, value)
        assert client("submit", "sum", "a.py", token=None).returncode == 0
        assert f"Cannot reach {nowhere}" in client("submit", "sum", "a.py", url=nowhere).stderr


@pytest.mark.parametrize(
    ("command", "settings", "cause"),
    [
        ("submit nope a.py", {}, "There is no problem 'nope'"),
        ("submit sum a.py", {"token": None}, "Set EMBERJUDGE_TOKEN"),
        ("submit sum a.py", {"url": "localhost:1"}, "must start with http://"),
        ("problem push sum", {"token": "stale"}, "valid token"),
        ("problem push 求和", {}, "give a --slug"),
        ("problem pull sum -o a.py", {}, "exists already"),
    ],
)
def test_failure_exits_with_2_and_names_its_cause(client, tmp_path, command, settings, cause):
    as_folder(CURRENT, tmp_path / "sum")
    ran = client(*command.split(), **settings)
    assert ran.returncode == 2
    assert cause in ran.stderr


def test_client_commands_need_nothing_of_linux(elsewhere):
    for command in (
        *("problem new anywhere", "problem push anywhere", "problem pull anywhere"),
        "submit anywhere anywhere/submissions/accepted/reference.py",
    ):
        ran = elsewhere(command)
        assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize(
    "command",
    [
        "serve",
        "worker",
        "judge a b",
        "doctor",
        "backup a",
        "move-to a",
        "problem build a",
        "problem verify a",
    ],
)
def test_other_commands_point_to_wsl_or_docker(elsewhere, command):
    ran = elsewhere(command)
    assert (ran.returncode, "WSL 2" in ran.stderr, "Docker" in ran.stderr) == (2, True, True)
