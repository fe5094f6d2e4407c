"""Hints on why Java programs fail, or do not compile."""

import re

from judge.languages.advice import CONFINED, DIVIDED_BY_ZERO, END_OF_INPUT, FULL_WIDTH, NO_SUCH_FILE
from judge.languages.c_like import without_literals
from judge.model.messages import Message, msg
from judge.sandbox.model import RunResult

WRONG_TOKEN = msg(
    "hint_wrong_token",
    "Your program takes for a number something that is none, or that is too large for its type. "
    "Check the input format, and whether you need long or double.",
)
EMPTY_TOKEN = msg(
    "hint_empty_token",
    "Your program takes an empty string for a number. Note that nextLine() after nextInt() gives the rest of "
    'the same line, and that split(" ") gives an empty string for each extra space.',
)
END_OF_LINE = msg(
    "hint_end_of_line",
    "Your program asks a StringTokenizer for more words than its line has. "
    "Check how the input is divided into lines.",
)
SEVERAL_READERS = msg(
    "hint_several_readers",
    "Your program found no input left, and it makes more than one Scanner or reader for System.in. "
    "The first one takes input ahead of time, so make only one, and share it.",
)
NOT_FLUSHED = msg(
    "hint_writer_not_flushed",
    "Your program prints through a PrintWriter or BufferedWriter, which holds output back. "
    "Call its flush() or close() at the end.",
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
    "FileNotFoundException": NO_SUCH_FILE,
    "NoSuchFileException": NO_SUCH_FILE,
    "AccessDeniedException": CONFINED,
    "SocketException": CONFINED,
}
# The standard library's messages, in every release. A program can write a megabyte to stderr, so no match
# may look far ahead.
_BY_MESSAGE = {
    re.compile(
        rb"NoSuchElementException.{0,200}\n\tat java\.base/java\.util\.Scanner"
        rb"|NumberFormatException: (null|Cannot parse null string)"
        rb'|NullPointerException.{0,200}BufferedReader\.readLine\(\)" is null'
        rb"|NullPointerException.{0,200}\n\tat java\.base/java\.util\.StringTokenizer"
    ): END_OF_INPUT,
    re.compile(rb"NoSuchElementException\n\tat java\.base/java\.util\.StringTokenizer"): END_OF_LINE,
    re.compile(rb'NumberFormatException: (For input string: ""|empty String)'): EMPTY_TOKEN,
    re.compile(rb"ArithmeticException: .{0,30} by zero"): DIVIDED_BY_ZERO,
    re.compile(rb"IOException: Cannot run program"): CONFINED,
}
_UNCAUGHT = b'Exception in thread "main"'
_USES_A_LINE = re.compile(rb"readLine\(\)\.")
_READER = re.compile(
    r"\bnew (?:java\.\w{2,4}\.)?(?:Scanner|InputStreamReader|BufferedInputStream) ?\(System\.in"
)
_BUFFERED = re.compile(r"\bnew (?:PrintWriter|BufferedWriter)\((?![^;]{0,200}true\))[^;]{0,200}System\.out")
_FLUSHES = re.compile(r"\b(?:flush|close)\b|\btry\s{0,9}\(")
_FIRST_ERROR = re.compile(r"^(?:\S+ )?error: (.*)", re.MULTILINE)
_FULL_WIDTH = re.compile(r"illegal character: '\\u(00a0|20|30|ff)")


def advise(run: RunResult, source: str) -> Message | None:
    if not (raised := run.raised):
        return None
    trace = run.stderr.rpartition(_UNCAUGHT)[2]
    said = (hint for words, hint in _BY_MESSAGE.items() if words.search(trace))
    hint = next(said, _BY_EXCEPTION.get(raised.type))
    # Before Java 15, the message does not say what was null.
    if raised.line and trace.startswith(b" java.lang.NullPointerException\n\tat ") and not hint:
        hint = END_OF_INPUT if _USES_A_LINE.search(source.encode().splitlines()[raised.line - 1]) else None
    if hint is END_OF_INPUT and len(_READER.findall(without_literals(source))) > 1:
        return SEVERAL_READERS
    return hint


def advise_on_output(output: bytes, source: str) -> Message | None:
    code = "" if output else without_literals(source)
    return NOT_FLUSHED if _BUFFERED.search(code) and not _FLUSHES.search(code) else None


def advise_on_compiling(message: str, source: str) -> Message | None:
    error = first[1] if (first := _FIRST_ERROR.search(message)) else ""
    if error.startswith("no class has the method"):
        return NO_MAIN_CLASS
    return FULL_WIDTH if _FULL_WIDTH.match(error) else None
