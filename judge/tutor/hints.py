"""Hints that fit any problem.

Each is a fixed text, with no parameter that comes from a run. All that a hidden case can reveal here is
therefore which one of these few was chosen.
"""

import re
import signal

from judge.checking.compare import number
from judge.model.messages import Message, msg
from judge.model.results import Hint, Verdict
from judge.sandbox.model import MAX_THREADS, Raised, Stop
from judge.sandbox.runtimes import Runtime
from judge.tasks.task import Outcome

_LOOKED_AT_BYTES = 256 * 1024
_PROMPT = re.compile(r"""\binput\(\s*[fr]?(["'])(.{1,200}?)\1\s*\)""")
_PARSED_NOTHING = re.compile(rb"^ValueError: .*(: b?''|, got 0\))$", re.MULTILINE)
_NEXT_WORD = re.compile(r"\bnext\(\w+\)")
_SPLIT_ON_ONE_SPACE = re.compile(r"""split\((" "|' ')\)""")
_NETWORKING = {"socket", "urllib", "http"}
_WRAPPING = re.compile(rb"(?:np\.\w+|array|tensor)\(|dtype=[\w.]+|[][(),'\"]")


NO_OUTPUT = msg(
    "hint_no_output",
    "Your program printed nothing. Check that it prints the result, and that its main function is called.",
)
PROMPT = msg(
    "hint_prompt",
    'The prompt in input("…") is printed, and counts as output. Call input() with nothing in the brackets.',
)
LETTER_CASE = msg("hint_letter_case", "Your output differs from the answer only in upper and lower case.")
NEGATIVE_ZERO = msg(
    "hint_negative_zero", "You print a zero with a minus sign, such as -0.00. Print it without the sign."
)
NUMBER_FORMAT = msg(
    "hint_number_format",
    "The numbers are right, but their format is not. "
    "Check the number of decimals, and print no brackets or commas.",
)
BRACKETS = msg(
    "hint_brackets",
    "The values are right, but they are printed with brackets, commas or quotes. Print only the values.",
)
SPACING = msg(
    "hint_spacing",
    "The words are right, but this problem also checks the spaces and line breaks between them.",
)
TOO_FEW_LINES = msg(
    "hint_too_few_lines",
    "Your output has fewer lines than the answer. Check your loop bounds against the output format.",
)
TOO_MANY_LINES = msg(
    "hint_too_many_lines",
    "Your output has more lines than the answer. "
    "Check your loop bounds, and send debugging output to stderr.",
)
END_OF_INPUT = msg(
    "hint_end_of_input",
    "Your program reads past the end of the input. Check how many lines it reads against the input format.",
)
CONFINED = msg(
    "hint_confined",
    "Programs here cannot start processes, use the network, or read or write files. "
    "Read standard input and write standard output; the threading module is fine.",
)
NO_SUCH_MODULE = msg(
    "hint_no_such_module",
    "That module is not available. Python has the standard library and numpy; "
    "for torch, choose the PyTorch language if this judge lists it.",
)
DEEP_RECURSION = msg(
    "hint_deep_recursion",
    "The recursion went too deep. Check the base case, or raise the limit with sys.setrecursionlimit.",
)
TOO_MANY_THREADS = msg(
    "hint_too_many_threads", "Your program had more than {count} threads at once.", count=MAX_THREADS
)
CRASHED = msg(
    "hint_crashed",
    "Your program crashed with a segmentation fault. If it sets a stack size, with threading.stack_size "
    "or resource.setrlimit, remove that: the stack may already grow to the memory limit.",
)

_BY_EXCEPTION = {
    "EOFError": END_OF_INPUT,
    "PermissionError": CONFINED,
    "FileNotFoundError": CONFINED,
    "ModuleNotFoundError": NO_SUCH_MODULE,
    "RecursionError": DEEP_RECURSION,
}


def general_hint(outcome: Outcome, answer: bytes | None, source: str) -> Hint | None:
    """Advice on one failed run. `answer` is None where comparing with it would mislead."""
    advice = outcome.hint or _advice(outcome, answer, source)
    return Hint(text=advice) if advice else None


def _advice(outcome: Outcome, answer: bytes | None, source: str) -> Message | None:
    run = outcome.run
    if run.stopped is Stop.THREADS:
        return TOO_MANY_THREADS
    if outcome.verdict is Verdict.RE and run.exit_code == -signal.SIGSEGV:
        return CRASHED
    if outcome.verdict is Verdict.RE and run.raised:
        return _from_exception(run.raised, run.stderr, source)
    if outcome.verdict is not Verdict.WA or outcome.returned is not None or outcome.is_checked:
        return None
    output = run.stdout
    if not output or output.isspace():
        return NO_OUTPUT
    prompts = [prompt.encode() for _, prompt in _PROMPT.findall(source)[:10]]
    if any(prompt.strip() and prompt in output and prompt not in (answer or b"") for prompt in prompts):
        return PROMPT
    if answer is None or max(len(output), len(answer)) > _LOOKED_AT_BYTES:
        return None
    return _from_comparing(output, answer)


def _from_exception(raised: Raised, stderr: bytes, source: str) -> Message | None:
    if raised.type == "StopIteration" and raised.line:
        takes_a_word = _NEXT_WORD.search(source.encode().splitlines()[raised.line - 1].decode())
        return END_OF_INPUT if takes_a_word and ("stdin" in source or "open(0" in source) else None
    if raised.type == "OSError":  # as a failed look-up or download is reported
        return CONFINED if Runtime.imports_of(source) & _NETWORKING else None
    # Where input() raises, readline() returns an empty string. So does splitting two spaces on one.
    if "readline" in source and _PARSED_NOTHING.search(stderr) and not _SPLIT_ON_ONE_SPACE.search(source):
        return END_OF_INPUT
    return _BY_EXCEPTION.get(raised.type)


def _from_comparing(output: bytes, answer: bytes) -> Message | None:
    got, expected = output.split(), answer.split()
    if got == expected:
        return SPACING
    if len(got) == len(expected):
        wrong = [(token, right) for token, right in zip(got, expected, strict=True) if token != right]
        if all(token.lower() == right.lower() for token, right in wrong):
            return LETTER_CASE
        if all(token == b"-" + right and number(right) == 0 for token, right in wrong):
            return NEGATIVE_ZERO
    bare = _WRAPPING.sub(b" ", output).split()
    if bare == expected:
        return BRACKETS
    if len(bare) == len(expected) and all(map(_same_but_for_format, bare, expected)):
        return NUMBER_FORMAT
    lines, expected_lines = (
        sum(1 for line in text.splitlines() if line.strip()) for text in (output, answer)
    )
    if len(got) < len(expected) and lines < expected_lines:
        return TOO_FEW_LINES
    if len(got) > len(expected) and lines > expected_lines:
        return TOO_MANY_LINES
    return None


def _same_but_for_format(token: bytes, right: bytes) -> bool:
    value, right_value = number(token), number(right)
    if value is None or right_value is None:
        return token == right
    if b"." not in right:
        return value == right_value and (token == right or abs(value) < 2**53)
    return round(value, len(right.partition(b".")[2])) == right_value
