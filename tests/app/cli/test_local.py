"""The commands that need no server."""

import json
import socket

import pytest

from tests.judge.packages.building import CURRENT, LEGACY, as_folder, case, zipped
from tests.support.server import A_PLUS_B, ROOT

LARGEST = "input()\nprint(max({}*map(int, input().split()), -10**9))\n"


def test_judge_prints_a_row_for_each_case_of_a_built_in_problem(emberjudge):
    package = ROOT / "problems/causal-attention"
    ran = emberjudge(
        "judge", package.name, ROOT / "tests/problems/solutions" / package.name / "correct/fsum.py"
    )
    cases = len(list(package.glob("data/**/*.in")))
    assert ran.returncode == 0
    assert [line.split()[1] for line in ran.stdout.splitlines() if " ms " in line] == ["AC"] * cases
    assert f"AC score 100, {cases} of {cases} cases passed" in ran.stdout


def test_judge_prints_json_for_each_file_in_order(emberjudge, tmp_path):
    (tmp_path / "sum.zip").write_bytes(zipped(LEGACY | {"data/secret/1.ans": None}))
    files = {
        "right.py": A_PLUS_B.encode("utf-16"),
        "错.py": "print(3) # 注释\r\n".encode("gbk"),
        "ce.py": b"(",
    }
    as_folder(files, tmp_path)
    ran = emberjudge("judge", "sum.zip", *files, "--json")
    results = [json.loads(line) for line in ran.stdout.splitlines()]
    assert [(each["file"], each["verdict"]) for each in results] == list(
        zip(files, ["AC", "WA", "CE"], strict=True)
    )
    assert ran.returncode == 1


def test_judge_accepts_either_form_of_a_tie_as_a_server_would(emberjudge, tmp_path):
    mean = "print(f'{sum(map(float, input().split())) / 2:.1f}')"
    files = {
        "submissions/accepted/sum.py": mean,
        **case("sample/1", "1 2\n", "1.5\n"),
        **case("secret/1", "0.1 0.2\n", "0.2\n"),
    }
    (tmp_path / "mean.zip").write_bytes(zipped(CURRENT | files))
    as_folder({f"{each}.py": f"print(1.5 if input() == '1 2' else 0.{each})" for each in "13"}, tmp_path)
    ran = emberjudge("judge", "mean.zip", "1.py", "3.py", "--json")
    assert [json.loads(line)["verdict"] for line in ran.stdout.splitlines()] == ["AC", "WA"]


def test_explain_names_the_mistake_and_shows_a_small_input(emberjudge, tmp_path):
    (tmp_path / "zero.py").write_text(LARGEST.format("0, "))
    ran = emberjudge(
        "judge", ROOT / "judge/authoring/examples/integer", "zero.py", "--explain", "--lang", "zh"
    )
    assert "提示（starts-from-zero）：如果" in ran.stdout
    assert "一个小反例（WA）\n输入：\n  1\n  -" in ran.stdout


def test_refusals_follow_the_system_locale_unless_one_is_chosen(emberjudge, tmp_path, monkeypatch):
    (tmp_path / "empty.py").touch()
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert "empty.py 是空文件" in emberjudge("judge", "int8-matmul", "empty.py").stderr
    assert "empty.py is empty" in emberjudge("judge", "int8-matmul", "empty.py", "--lang", "en-GB").stderr


def test_escapes_and_markup_from_a_program_stay_text(emberjudge, tmp_path, monkeypatch):
    as_folder(CURRENT, tmp_path / "sum")
    (tmp_path / "a.py").write_text(r"print('\x1b]0;title\x07[bold]\x9b2J\u202e')")
    monkeypatch.setenv("FORCE_COLOR", "1")
    shown = emberjudge("judge", "sum", "a.py", "--explain").stdout
    assert r"\x1b]0;title\x07[bold]\x9b2J\u202e" in shown
    assert not any(raw in shown for raw in ("\x1b]", "\x07", "\x9b", "\u202e"))


def test_checkers_crash_means_that_it_could_not_judge(emberjudge, tmp_path):
    as_folder(CURRENT | {"output_validator/check.py": "1 / 0"}, tmp_path / "sum")
    ran = emberjudge("judge", "sum", "sum/submissions/accepted/sum.py")
    assert (ran.returncode, "JE score 0" in ran.stdout) == (2, True)
    assert "\nThe judge failed on this submission." in ran.stdout


def test_verify_exits_with_1_and_names_the_solution_that_is_misfiled(emberjudge, tmp_path):
    as_folder(CURRENT | {"submissions/wrong_answer/right.py": A_PLUS_B}, tmp_path / "sum")
    ran = emberjudge("problem", "verify", "sum")
    assert (ran.returncode, "wrong_answer/right.py should fail" in ran.stderr) == (1, True)


@pytest.mark.parametrize("languages", ["[]", pytest.param(None, marks=pytest.mark.matrix)])
def test_doctor_finds_this_host_safe(emberjudge, languages):
    ran = emberjudge("doctor", languages=languages)
    assert ran.returncode == 0
    assert all(f"ok     {layer}" in ran.stdout for layer in ("seccomp", "Landlock", "language python"))


@pytest.mark.parametrize(
    ("command", "settings", "cause"),
    [
        ("judge nope a.py", {}, "causal-attention"),
        ("judge int8-matmul missing.py", {}, "missing.py: No such file"),
        ("judge int8-matmul empty.py", {}, "empty.py is empty"),
        ("judge int8-matmul large.py", {}, "large.py is too large"),
        ("judge int8-matmul a.py --language cobol", {}, "Unknown language 'cobol'"),
        ("judge a.py a.py", {}, "zip"),
        ("problem new .", {}, "not empty"),
        ("backup copy", {}, "There is no database"),
        ("backup copy", {"data_dir": "damaged"}, "not a database"),
        ("worker", {}, "needs EMBERJUDGE_DATABASE_URL"),
        ("worker", {"database_url": "postgresql://u:hunter2@/d?host={folder}"}, "database cannot be used"),
        ("serve --port 0", {"database_url": "mysql://u:hunter2@/d"}, "must start with postgresql://"),
        ("serve --port 0", {"submission_rate": "often"}, "EMBERJUDGE_SUBMISSION_RATE"),
    ],
)
def test_failure_exits_with_2_and_names_its_cause(emberjudge, tmp_path, command, settings, cause):
    files = {"a.py": A_PLUS_B, "empty.py": "\n", "large.py": "# " + "注" * 400_000}
    as_folder(files | {"damaged/emberjudge.sqlite3": "x" * 1000}, tmp_path)
    ran = emberjudge(
        *command.split(), **{key: value.format(folder=tmp_path) for key, value in settings.items()}
    )
    assert ran.returncode == 2
    assert cause in ran.stderr
    assert "hunter2" not in ran.stderr


def test_serve_says_when_its_port_is_taken(emberjudge):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = emberjudge("serve", "--slots", 0, "--port", taken.getsockname()[1])
    assert (ran.returncode, "Try another --port" in ran.stderr) == (2, True)
