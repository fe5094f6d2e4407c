"""A warm, confined fork must behave as `python solution.py` does. One more program is one more `=== name`."""

import functools
import re
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.judge.sandbox.conftest import PYTHON

STDIN = "2\n1 2\n3 4\n图书馆\n".encode()
PROGRAMS = {
    name: source
    for file in sorted(Path(__file__).with_name("programs").glob("*.txt"))
    for name, source in re.findall(r"^=== (\w+)\n(.*?)(?=^=== |\Z)", file.read_text(), re.M | re.S)
} | {
    "byte_order_mark": "\ufeffprint('你好')\n",
    "windows_line_ends": "text = '''a\r\nb'''\r\nif text:\r\n    print(repr(text))\r\n",
    "no_final_newline_in_source": "if True:\n\tprint(1)",
    "coding_comment": "#!/usr/bin/env python3\n# -*- coding: utf-8 -*-\nprint('中')\n",
}


@functools.cache
def cold(source):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as stdin:
        (Path(folder) / "solution.py").write_bytes(source.encode())
        stdin.write(STDIN)
        stdin.seek(0)
        settings = {"LANG": "C", "PYTHONHASHSEED": "0", "PYTHONINTMAXSTRDIGITS": "0"}
        run = subprocess.run(
            [PYTHON, "solution.py"], stdin=stdin, cwd=folder, env=settings, capture_output=True
        )
    return run.stdout, run.returncode


@pytest.mark.parametrize("name", PROGRAMS)
def test_output_and_exit_status_match_a_cold_interpreter(sandbox, name):
    run = sandbox.run(PROGRAMS[name], STDIN)
    assert (run.stdout, run.exit_code) == cold(PROGRAMS[name]), run.stderr.decode()


@pytest.mark.parametrize(
    "source",
    [
        "import random; print(random.random())",
        "import random, decimal; print(random.random())",
        "import numpy as np; print(np.random.rand())",
    ],
)
def test_unseeded_random_numbers_differ_between_runs(sandbox, source):
    assert len({sandbox.output(source) for _ in range(4)}) == 4


def test_a_stale_coding_comment_does_not_garble_text(sandbox):
    assert sandbox.output("# coding: gbk\nprint('中文')") == "中文"


def test_a_traceback_shows_only_the_program(sandbox):
    run = sandbox.run("def divide():\n    return 1 / 0\ndivide()\n")
    assert re.findall(r'File "(.*)", line (\d+)', run.stderr.decode()) == [
        ("solution.py", "3"),
        ("solution.py", "2"),
    ]
    assert "return 1 / 0" in run.stderr.decode()
