"""Which languages a server offers, and how it reports their compile errors."""

import json
import shutil

import pytest

from tests.conftest import require
from tests.judge.packages.building import LEGACY, as_folder
from tests.judge.sandbox.test_toolchains import PERL
from tests.support.installation import get, refusal
from tests.support.server import A_PLUS_B, run_command, submit, sum_problem, wait_until

STANDARD = '#include <cstdio>\nint main() { printf("%ld", __cplusplus); }'
BROKEN = json.dumps({"c-broken": ["/bin/false"], "java-gone": ["/no/such/javac"]})


def names(server):
    return [each["name"] for each in get(server.client(), "/languages")["items"]]


@pytest.mark.matrix
def test_an_operator_adds_a_standard_and_broken_toolchains_are_left_out(installation):
    require(shutil.which("g++"), "g++")
    compilers = json.loads(BROKEN) | {"cpp17": ["g++", "-std=c++17"]}
    server = installation.serve(languages=None, compilers=json.dumps(compilers))
    user, slug = server.register(), server.add_problem()
    assert submit(user, slug, A_PLUS_B)["verdict"] == "AC"
    for language, year in ("cpp17", "2017"), ("cpp", "2020"):
        run = user.post("/runs", json={"source": STANDARD, "language": language}).json()
        assert run["stdout"][:4] == year
    refused = user.post("/submissions", json={"problem": slug, "source": "x", "language": "c-broken"})
    assert "Unknown language 'c-broken'" in refusal(refused, 422)

    listed = names(server)
    assert {"python", "python-plain", "cpp17"} <= set(listed)
    assert not {"c-broken", "java-gone"}.intersection(listed)
    wait_until(lambda: "/no/such/javac" in server.log)


def test_a_compile_error_has_its_line_in_a_submission_and_a_run(server, user, slug):
    require(shutil.which("gcc"), "gcc")
    source = "int main(void) {\n\n  return missing;\n}"
    submission = submit(user, slug, source, language="c")
    run = user.post("/runs", json={"source": source, "language": "c"}).json()
    assert [(each["verdict"], each["error_line"]) for each in (submission, run)] == [("CE", 3)] * 2


def test_the_doctor_says_what_to_install_and_a_broken_compiler_is_no_failure(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = run_command("doctor", data_dir=tmp_path, compilers=BROKEN, languages='["pypy"]')
    assert ran.returncode == 0, ran.stdout
    said = " ".join(ran.stdout.split())
    assert "off language pypy: not installed. To add it, install the package pypy3" in said
    assert "off language python-plain: left out by EMBERJUDGE_LANGUAGES" in said
    assert "off language c-broken" in said


def test_the_command_line_judges_each_file_in_the_language_of_its_ending(tmp_path):
    require(shutil.which("gcc"), "gcc")
    as_folder(LEGACY, tmp_path / "sum")
    files = {"right.py": A_PLUS_B, "broken.c": "int main(void) {\n  return missing;\n}"}
    as_folder(files, tmp_path)
    ran = run_command("judge", "sum", *files, "--json", cwd=tmp_path, data_dir=tmp_path / "data")
    results = map(json.loads, ran.stdout.splitlines())
    assert [(each["verdict"], each["error_line"]) for each in results] == [("AC", None), ("CE", 2)]


def test_operator_can_offer_fewer_languages_than_the_host_has(embedded):
    server = embedded.serve(slots=1, languages='["python-plain"]')
    assert [each["name"] for each in get(server.admin, "/languages")["items"]] == ["python", "python-plain"]


def test_a_language_from_the_settings_is_judged_like_ours(embedded, tmp_path):
    require(shutil.which("perl"), "perl")
    toolchains = json.dumps({"perl": PERL})
    server = embedded.serve(slots=1, toolchains=toolchains)
    user, slug = server.register(), server.add_problem(sum_problem(1, time_limit_ms=300, memory_limit_mb=32))
    verdicts = {
        PERL["self_test"]: "AC",
        "1 while 1": "TLE",
        "$a = 1 x 1e8": "MLE",
        "exit !defined fork": "RE",
    }
    assert {each: submit(user, slug, each, language="perl")["verdict"] for each in verdicts} == verdicts
    assert submit(user, slug, "\n1 = ;", language="perl")["error_line"] == 2
    assert user.post("/runs", json={"source": "\n\ndie", "language": "perl"}).json()["error"]["line"] == 3
    listed = get(user, "/languages")["items"][-1]
    assert (listed["title"], listed["family"], listed["version"][:2]) == ("Perl", "perl", "5.")

    as_folder(LEGACY, tmp_path / "sum")
    (tmp_path / "a.pl").write_text(PERL["self_test"])
    ran = run_command("judge", "sum", "a.pl", cwd=tmp_path, data_dir=tmp_path / "data", toolchains=toolchains)
    assert ran.returncode == 0, ran.stdout + ran.stderr
