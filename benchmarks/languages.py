"""Whole submissions per second over HTTP, against two threads that compile plainly and run each case cold."""

import os
import subprocess
import time
from statistics import median
from typing import NamedTuple

from benchmarks.common import (
    CASES,
    alternate,
    cold_threads,
    folder,
    judged_rate,
    median_ratio,
    row,
    server,
)
from judge.languages import LANGUAGES, gcc, go, javascript, rust
from judge.languages.header import UNFINISHED
from judge.languages.jdk import COMPILER_TUNING, JAVAC_OPTIONS, TUNING
from judge.languages.probing import cache_folder
from tests.support.server import A_PLUS_B, sum_problem, wait_until

_JUDGED, _COLD = 12, 4  # submissions in a round
# As bare as a judged run's. A variable such as NODE_EXTRA_CA_CERTS would double the time of a cold one.
_ENVIRONMENT = {"PATH": os.environ["PATH"], "OPENSSL_CONF": os.devnull, **go.TUNING}


class Row(NamedTuple):
    language: str
    source: str
    build: list[str] | None  # these two run in a folder that holds the source, under its usual name
    run: list[str]


ROWS = {
    "C++ with <bits/stdc++.h>": Row(
        "cpp",
        "#include <bits/stdc++.h>\nusing namespace std;\n"
        "int main() { vector<long long> v(2); for (auto &x : v) cin >> x; sort(v.begin(), v.end());\n"
        "  cout << accumulate(v.begin(), v.end(), 0LL) << endl; }\n",
        ["g++", "-O2", "-std=gnu++20", "-static", "-s", "solution.cpp"],
        ["./a.out"],
    ),
    "C": Row(
        "c",
        '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n',
        ["gcc", "-O2", "-std=gnu17", "-static", "-s", "solution.c"],
        ["./a.out"],
    ),
    "Java": Row(
        "java",
        "public class Main { public static void main(String[] args) {\n"
        "  var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }\n",
        ["javac", *(f"-J{option}" for option in (*TUNING, COMPILER_TUNING)), *JAVAC_OPTIONS, "Main.java"],
        ["java", *TUNING, "Main"],
    ),
    "JavaScript": Row(
        "javascript",
        'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ");\nconsole.log(+a + +b);\n',
        None,
        ["node", *javascript.TUNING, "solution.js"],
    ),
    "Go": Row(
        "go",
        'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }\n',
        ["go", "build", "-ldflags=-s -w", "solution.go"],
        ["./solution"],
    ),
    "Rust": Row(
        "rust",
        "fn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();\n"
        '  println!("{}", line.split_whitespace().map(|w| w.parse::<i32>().unwrap()).sum::<i32>()); }\n',
        ["rustc", *rust.OPTIONS, "solution.rs"],
        ["./solution"],
    ),
    "PyPy": Row("pypy", A_PLUS_B, None, ["pypy3", "solution.py"]),
}


def run():
    row("", "cold, per s", "judged, per s", "ratio")
    with server() as judge:
        slug = judge.add_problem(sum_problem(CASES))
        for label, each in ROWS.items():
            if LANGUAGES[each.language].is_installed():
                _compare(judge.service_account(), slug, label, each)


def _compare(learner, slug, label, each):
    if each.language in ("c", "cpp"):  # a user could choose our linker too
        each = each._replace(build=[*each.build, *gcc.linker_of((each.build[0],)).options])
    judged_rate(learner, slug, each.source, _JUDGED, each.language)  # starts and warms the zygotes
    _judge_cold(each)  # and fills Go's cache
    if "bits/stdc++.h" in each.source:
        wait_until(lambda: not any(cache_folder("headers").glob(f"{UNFINISHED}*")), 120)
    colds, judged = alternate(
        lambda: _cold_rate(each),
        lambda: judged_rate(learner, slug, each.source, _JUDGED, each.language) / CASES,
    )
    row(label, f"{median(colds):,.2f}", f"{median(judged):,.2f}", f"{median_ratio(judged, colds):.1f}x")


def _cold_rate(each):
    with cold_threads() as threads:
        began = time.perf_counter()
        list(threads.map(_judge_cold, [each] * _COLD))
        return _COLD / (time.perf_counter() - began)


def _judge_cold(each):
    with folder() as work:
        (work / LANGUAGES[each.language].entry).write_text(
            each.source + (f"// {work}\n" if each.build else "")
        )  # Go caches builds
        if each.build:
            subprocess.run(
                each.build, cwd=work, env=os.environ | {"GOGC": "off"}, capture_output=True, check=True
            )
        for _ in range(CASES):
            ran = subprocess.run(
                each.run,
                cwd=work,
                input=b"1 2\n",
                env=_ENVIRONMENT,
                capture_output=True,
                check=True,
            )
            assert ran.stdout == b"3\n"
