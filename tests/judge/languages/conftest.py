import re

import pytest

from judge.grading import Grader
from judge.model.blobs import FolderStore
from judge.packages import ProblemJson, read_json
from tests.conftest import require

CASES = [{"input": "1 2\n", "answer": "3\n", "sample": True}, {"input": "5 -2\n", "answer": "3\n"}]


def java(body, members=""):
    """The body is line 4."""
    return (
        f"import java.io.*; import java.util.*;\npublic class Main {{ {members}\n"
        f"public static void main(String[] args) throws Exception {{\n{body}\n}} }}"
    )


def javascript(body):
    """The body is line 4."""
    return f'const fs = require("fs");\n\n\n{body}\n'


def go(body, members=""):
    """The body is line 4. It imports the packages that it names."""
    used = set(re.findall(r"\b(bufio|fmt|os|runtime|syscall|time)\.", body + members))
    imports = "".join(f'import "{name}"; ' for name in sorted(used))
    return f"package main\n{imports}\nfunc main() {{\n{body}\n}}\n{members}"


def rust(body, members=""):
    """The body is line 4."""
    return f"use std::*;\n\nfn main() {{\n{body}\n}}\n{members}"


@pytest.fixture(scope="session")
def grade(scheduler, tmp_path_factory):
    """Grades a source on a problem whose answer is always 3, with 64 MB."""
    store = FolderStore(tmp_path_factory.mktemp("data"))
    given = ProblemJson(title="Three", cases=CASES, time_limit_ms=3000, memory_limit_mb=64)
    grader = Grader(read_json(given, store).problem, store)

    def grade(language, source):
        require(language in scheduler.host.runtimes, language)
        return scheduler.run(grader.grade(source, language))

    return grade
