"""Hints on why C and C++ programs crash, or do not compile."""

import re
import signal

from judge.languages.advice import CONFINED, DIVIDED_BY_ZERO
from judge.model.messages import Message, msg
from judge.sandbox.model import RunResult

_OPENS_A_FILE = re.compile(r"^[^/\n]{0,100}\bfopen\(", re.MULTILINE)

BAD_MEMORY = msg(
    "hint_bad_memory",
    "Your program touched memory that is not its own (a segmentation fault). Check array sizes against the "
    "largest input, indexes, empty containers, and the & in scanf.",
)
ABORTED = msg(
    "hint_aborted",
    "Your program aborted. The usual causes are a failed assert, an exception that nothing caught, "
    "and writing past the end of an array.",
)
NO_RETURN = msg(
    "hint_no_return", "Your program may have reached the end of a function that should return a value."
)
EXIT_STATUS = msg("hint_exit_status", "Your program ended with a status other than 0. Let main return 0.")

COMPILE_ADVICE = {
    "undefined reference to": msg(
        "hint_undefined_function",
        "A function is used but has no body. Check the spelling, and that the program has int main().",
    )
}


def advise(run: RunResult, source: str) -> Message | None:
    if run.exit_code > 0:
        return EXIT_STATUS
    match -run.exit_code:
        case signal.SIGSEGV | signal.SIGBUS:
            return CONFINED if _OPENS_A_FILE.search(source) else BAD_MEMORY
        case signal.SIGFPE:
            return DIVIDED_BY_ZERO
        case signal.SIGABRT:
            return ABORTED
        case signal.SIGILL | signal.SIGTRAP:
            return NO_RETURN
    return None
