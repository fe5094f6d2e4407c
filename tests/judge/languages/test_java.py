"""What is particular to Java. The table of misbehaving programs holds it to what every language promises."""

from contextlib import closing

import pytest

from judge.languages import advice, java_hints
from judge.languages.java import JAVA
from judge.model.results import Error
from judge.sandbox.host import Host
from judge.sandbox.model import Raised, RunResult, SandboxError
from judge.similarity.tokens import _cpu_limit
from judge.tutor import hints
from tests.judge.languages.conftest import java
from tests.judge.packages.building import as_folder

MAIN = "public static void main(String[] a) { System.out.println(%s); }"


@pytest.mark.parametrize(
    "source",
    [
        f"package a.b;\nclass Other {{ {MAIN % 0} }}\npublic class Sum {{ {MAIN % 3} }}",
        f"class Other {{ {MAIN % 0} }}\nclass Main {{ {MAIN % 3} }}",
        java(
            'if (Boolean.getBoolean("ONLINE_JUDGE")) System.out.println("一二三".length()); System.exit(0);'
        ),
        java('new Thread(null, () -> System.out.println(3), "", 1 << 28).start();'),
        java("byte[] all = new byte[62 << 20]; Arrays.fill(all, (byte) 3); System.out.println(all[9]);"),
        java(
            "for (int i = 0; i < 2000; i++) last = new int[100_000]; System.out.println(3);",
            "static int[] last;",
        ),
    ],
    ids=["package", "main-not-public", "property", "thread", "one-array", "garbage"],
)
def test_a_right_program_is_accepted(grade, source):
    result = grade("java", source)
    assert result.verdict == "AC", result


def test_running_out_of_heap_in_a_thread_is_mle(grade):
    assert (
        grade("java", java("new Thread(() -> System.out.println(new int[50_000_000])).start();")).verdict
        == "MLE"
    )


@pytest.mark.parametrize(
    ("body", "kind", "hint"),
    [
        (
            "for (Scanner in = new Scanner(System.in);;) in.nextInt();",
            "NoSuchElementException",
            advice.END_OF_INPUT,
        ),
        (
            "for (var in = new BufferedReader(new InputStreamReader(System.in));;) in.readLine().trim();",
            "NullPointerException",
            advice.END_OF_INPUT,
        ),
        ('Integer.parseInt("3000000000");', "NumberFormatException", java_hints.WRONG_TOKEN),
        (
            "var in = new Scanner(System.in); in.next(); in.next(); Integer.parseInt(in.nextLine());",
            "NumberFormatException",
            java_hints.EMPTY_TOKEN,
        ),
        (
            "new Scanner(System.in).next(); new Scanner(System.in).next();",
            "NoSuchElementException",
            java_hints.SEVERAL_READERS,
        ),
        ("new ArrayDeque<Integer>().pop();", "NoSuchElementException", None),
        ("System.out.println(1 / args.length);", "ArithmeticException", advice.DIVIDED_BY_ZERO),
        ('new FileReader("in.txt");', "FileNotFoundException", advice.NO_SUCH_FILE),
        (
            "class EOFException extends IllegalStateException {} throw new EOFException();",
            "IllegalStateException",
            None,
        ),
    ],
)
def test_an_uncaught_exception_gives_a_listed_type_its_line_and_a_hint(grade, body, kind, hint):
    result = grade("java", java(body))
    sample, hidden = result.cases
    assert (hidden.verdict, hidden.error) == ("RE", Error(type=kind, line=4))
    assert (result.hint and result.hint.text) == hint
    assert sample.stderr.endswith("Main.java:4)\n")


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        ("main(args);", hints.STACK_FULL),
        ("new PrintWriter(System.out).println(3);", java_hints.NOT_FLUSHED),
        ("new PrintWriter(System.out, true);", hints.NO_OUTPUT),
        ("System.out.println(3)；", advice.FULL_WIDTH),
    ],
)
def test_another_failure_gets_its_hint(grade, body, hint):
    assert grade("java", java(body)).hint.text == hint


def test_main_may_take_the_forms_that_the_jdk_allows(grade, scheduler):
    result = grade("java", "class Main { void main() { System.out.println(3); } }")
    release = int(scheduler.host.describe("java").version.partition(".")[0])
    assert result.verdict == ("AC" if release >= 25 else "CE")


@pytest.mark.parametrize(
    ("script", "library", "cause"),
    [
        ("echo javac 21.0.1", "lib/other.so", "JDK 11 or later"),
        ("echo javac 9.0.4", "lib/server/libjvm.so", "JDK 11 or later"),
        ("echo no heap; exit 1", "lib/server/libjvm.so", "no heap"),
    ],
)
def test_a_jdk_that_cannot_work_is_refused_with_the_cause(tmp_path, script, library, cause):
    as_folder({"bin/javac": f"#!/bin/sh\n{script}", library: ""}, tmp_path)
    (tmp_path / "bin/javac").chmod(0o755)
    recipe = JAVA.runtime("java", [str(tmp_path / "bin/javac")])
    with pytest.raises(SandboxError, match=cause), closing(Host([recipe])) as host:
        host.prepare("java")


def test_a_forged_report_reveals_nothing(grade):
    report = 'new FileOutputStream(System.getProperty("emberjudge.report"))'
    body = f'{report}.write("Five 4".getBytes()); System.exit(1);'
    hidden = grade("java", java(body)).cases[1]
    assert (hidden.verdict, hidden.error) == ("RE", None)


def test_hint_takes_linear_time_on_any_stderr():
    for name in ("NullPointerException", "NoSuchElementException"):
        run = RunResult(1, None, 0, 0, b"", name.encode() * 100_000, Raised(name, None), {})
        with _cpu_limit(10):
            assert JAVA.advise(run, "") is None
