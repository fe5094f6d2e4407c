"""JavaScript, Go and Rust: the lines of their errors, their hints, and what their users take for granted."""

import pytest

from judge.languages import advice
from judge.languages import go as golang
from judge.languages import javascript as node
from judge.languages import rust as rustlang
from judge.sandbox.model import MIB, CompileError, Limits
from judge.scheduling.scheduler import on_slot
from tests.conftest import require
from tests.judge.languages.conftest import go, javascript, rust


def run(scheduler, language, source, options=()):
    require(language in scheduler.host.runtimes, language)
    limits = Limits(5000, 64 * MIB, 16 * MIB)
    return scheduler.run(
        on_slot(lambda slot: slot.run(slot.compile(language, source, options), b"1 2\n", limits))
    )


@pytest.mark.parametrize(
    ("language", "source", "error", "hint"),
    [
        ("javascript", javascript("[][0].x"), "TypeError", node.UNDEFINED),
        ("javascript", javascript("readline()"), "ReferenceError", node.NO_SUCH_READER),
        ("javascript", javascript("1n + 1"), "TypeError", node.MIXED_BIGINT),
        ("javascript", javascript("require('left-pad')"), "Error", advice.NO_SUCH_LIBRARY),
        ("javascript", "import fs from 'fs';\n\n\nrequire('os')", "ReferenceError", node.REQUIRE_IN_MODULE),
        ("go", go("fmt.Println(os.Args[7])"), "panic", advice.OUT_OF_BOUNDS),
        ("go", go("var seen map[int]int; seen[1] = 1"), "panic", golang.NIL),
        ("go", go("<-make(chan int)"), "panic", golang.DEADLOCK),
        ("rust", rust("vec![1][env::args().count()];"), "panic", advice.OUT_OF_BOUNDS),
        ("rust", rust('"1\\n".parse::<i32>().unwrap();'), "panic", rustlang.NOT_PARSED),
    ],
)
def test_a_runtime_error_has_its_line_and_a_hint(grade, language, source, error, hint):
    result = grade(language, source)
    assert (result.verdict, result.hint.text) == ("RE", hint)
    assert (result.cases[0].error.type, result.cases[0].error.line) == (error, 4)
    assert "emberjudge" not in result.cases[0].stderr


@pytest.mark.parametrize(
    ("language", "source", "verdict", "hint"),
    [
        ("javascript", javascript("console.log(BigInt(3))"), "WA", node.PRINTED_BIGINT),
        ("javascript", javascript("console.log(+[][0])"), "WA", node.PRINTED_NAN),
        ("javascript", javascript("console.log\uff083)"), "CE", advice.FULL_WIDTH),
        ("go", go("fmt.Fprint(bufio.NewWriter(os.Stdout), 3)"), "WA", golang.NOT_FLUSHED),
        ("go", go("println(3)"), "WA", golang.PRINTED_TO_STDERR),
        ("go", go("a := 1"), "CE", golang.UNUSED),
        ("go", go("println(3)\uff1b"), "CE", advice.FULL_WIDTH),
        ("go", 'package main\nimport "C"\nfunc main() { C.f() }', "CE", advice.NO_SUCH_LIBRARY),
        ("rust", "use proconio::input;\nfn main() {}", "CE", advice.NO_SUCH_LIBRARY),
        ("rust", "fn main() { io::stdin(); }", "CE", None),
        ("rust", rust("let a = 1\uff1b"), "CE", advice.FULL_WIDTH),
    ],
)
def test_a_usual_slip_is_named(grade, language, source, verdict, hint):
    result = grade(language, source)
    assert (result.verdict, result.hint and result.hint.text) == (verdict, hint)


@pytest.mark.parametrize(
    "source",
    [
        'require("readline").createInterface({input: process.stdin}).on("line", line => console.log(line))',
        'const threads = require("worker_threads"), deep = n => n && deep(n - 1);'
        "if (threads.isMainThread) new threads.Worker(__filename, {resourceLimits: {stackSizeMb: 200}});"
        'else console.log(1 + deep(1e5), require("fs").readFileSync(0, "utf8").trim().slice(2))',
        'process.stdout.write(require("fs").readFileSync("/dev/stdin"))',
        'import { readFileSync } from "node:fs";\nconsole.log((await readFileSync(0, "utf8")).trim())',
        'const text = `\nimport a from "b"`; process.stdin.pipe(require("process").stdout)',
        'const fs = require("fs"), path = __dirname + "/a.js"; fs.writeFileSync(path, "exports.a = `1 2`");'
        'console.log(require("./a.js").a)',
    ],
)
def test_javascript_reads_in_any_usual_way(scheduler, source):
    assert run(scheduler, "javascript", source).stdout == b"1 2\n"


def test_javascript_loses_no_output_when_it_exits(scheduler):
    ended = run(scheduler, "javascript", "console.log('x'.repeat(5e6)); process.exit()")
    assert len(ended.stdout) == 5_000_001


def test_a_modules_syntax_is_checked(grade):
    result = grade("javascript", "import fs from 'fs';\nlet a = = 1;")
    assert (result.verdict, node.JAVASCRIPT.line_named_in(result.message)) == ("CE", 2)


GO_TESTS = (
    'package sum_test\nimport "testing"\nfunc main() {{ _ = `/*` }}\nfunc TestSum(t *testing.T) {{ {} }}'
)


@pytest.mark.parametrize(
    ("language", "source", "options", "passes"),
    [
        ("go", GO_TESTS.format(""), ("-test",), True),
        ("go", GO_TESTS.format("t.Fail()"), ("-test",), False),
        ("rust", "#[test] fn sum() { assert_eq!(1 + 2, 3); }", ("--test",), True),
        ("rust", "fn main() {} #[test] fn sum() { assert_eq!(1 + 2, 4); }", ("--test",), False),
    ],
)
def test_a_languages_own_tests_are_run(scheduler, language, source, options, passes):
    assert (run(scheduler, language, source, options).exit_code == 0) == passes


def test_go_without_a_test_does_not_pass_as_tests(scheduler):
    with pytest.raises(CompileError, match="no function TestXxx"):
        run(scheduler, "go", go(""), ("-test",))


@pytest.mark.parametrize(
    ("language", "sources"),
    [
        ("javascript", {"main.js": "process.exit(require('./lib').n)", "lib.js": "exports.n = 3"}),
        ("go", {"main.go": go("os.Exit(n)"), "lib.go": "package main\nconst n = 3"}),
        ("rust", {"main.rs": rust("process::exit(lib::N);", "mod lib;"), "lib.rs": "pub const N: i32 = 3;"}),
    ],
)
def test_a_problems_program_may_have_several_files(scheduler, language, sources):
    require(language in scheduler.host.runtimes, language)
    program = scheduler.run(on_slot(lambda slot: slot.compile_folder(language, next(iter(sources)), sources)))
    assert (
        scheduler.run(on_slot(lambda slot: slot.run(program, b"", Limits(5000, 64 * MIB, MIB)))).exit_code
        == 3
    )
