"""Java, and its hints."""

import re
import sys

from judge.languages.advice import CONFINED, DIVIDED_BY_ZERO, END_OF_INPUT
from judge.languages.language import Language
from judge.model.messages import Message, msg
from judge.sandbox.java.runtime import ENTRY, JavaRuntime
from judge.sandbox.model import RunResult

_SELF_TEST = """
public class Main {
    public static void main(String[] args) {
        java.util.Scanner input = new java.util.Scanner(System.in);
        System.out.println(input.nextInt() + input.nextInt());
    }
}
"""

WRONG_TOKEN = msg(
    "hint_wrong_token",
    "Your program reads a number where the input has something else, or one too large for its type. "
    "Check the input format, and whether you need long or double.",
)
NO_MAIN_CLASS = msg(
    "hint_no_main_class",
    "Java starts a program at its main method. Write a class Main that has "
    "public static void main(String[] args).",
)
_BY_EXCEPTION = {
    "InputMismatchException": WRONG_TOKEN,
    "NumberFormatException": WRONG_TOKEN,
    "EOFException": END_OF_INPUT,
    "FileNotFoundException": CONFINED,
    "NoSuchFileException": CONFINED,
    "AccessDeniedException": CONFINED,
    "SocketException": CONFINED,
}
# The messages in which the standard library says that there was nothing left to read.
# A program can write a megabyte to stderr, so no match may look far ahead.
_READ_NOTHING = re.compile(
    rb"NoSuchElementException.{0,200}\n\tat java\.base/java\.util\.(Scanner|StringTokenizer)"
    rb"|Cannot parse null string"
    rb'|NullPointerException.{0,200}BufferedReader\.readLine\(\)" is null'
    rb"|NullPointerException.{0,200}\n\tat java\.base/java\.util\.StringTokenizer"
)


def _advise(run: RunResult, source: str) -> Message | None:
    if not run.raised:
        return None
    if _READ_NOTHING.search(run.stderr):
        return END_OF_INPUT
    if run.raised.type == "ArithmeticException" and b"by zero" in run.stderr:
        return DIVIDED_BY_ZERO
    if run.raised.type == "IOException" and b"Cannot run program" in run.stderr:
        return CONFINED
    return _BY_EXCEPTION.get(run.raised.type)


JAVA = Language(
    name="java",
    title="Java",
    family="java",
    endings=(".java",),
    entry=ENTRY,
    keeps_entry=True,
    icpc_codes=("java",),
    editor_mode="java",
    lexer="java",
    skeleton=(
        "import java.io.*;\nimport java.util.*;\n\npublic class Main {\n"
        "    public static void main(String[] args) throws IOException {\n        \n    }\n}\n"
    ),
    command=("javac",),
    install="install a JDK, version 11 or later: the package default-jdk-headless",
    runtime=lambda name, command: JavaRuntime(
        name, sys.executable, javac=tuple(command), self_test=_SELF_TEST
    ),
    telltale=re.compile(
        r"^import java\.[\w.*]+;|\bpublic static void main[ \t]*\([ \t]*String", re.MULTILINE
    ),
    error_line=re.compile(r"^[^\s:]+\.java:(\d{1,9}): error", re.MULTILINE),
    advise=_advise,
    compile_advice={"no class has the method public static void main": NO_MAIN_CLASS},
)
