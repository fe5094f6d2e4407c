"""Hints that fit any problem.

Each is a fixed text. All that a hidden case can reveal here is therefore which one of these few was chosen,
and for a thread, which built-in exception, as it can for the main thread.
"""

import builtins
import re
from itertools import islice

from judge.checking.compare import number
from judge.languages import Language, language_named
from judge.model.messages import Message, msg
from judge.model.results import Hint, Verdict
from judge.sandbox.model import MAX_THREADS, Limits, Stop
from judge.tasks.task import Outcome

_LOOKED_AT_BYTES = 256 * 1024
_THREAD_RAISED = re.compile(
    rb"^Exception in thread .*\n(?:Traceback .*\n(?: .*\n)+(\w+)(?::|$))?", re.MULTILINE
)
_BUILT_IN_EXCEPTIONS = {
    name for name, value in vars(builtins).items() if isinstance(value, type) and issubclass(value, Exception)
}
_NOT_FINITE = re.compile(rb"\b(?:nan|NaN|NAN|inf|Inf|INF|Infinity)\b")
_WRAPPING = re.compile(rb"(?:np\.\w+|array|tensor)\(|dtype=[\w.]+|[][(),'\"]")


NO_OUTPUT = msg(
    "hint_printed_nothing",
    "Your program printed nothing. Check that it reaches the line that prints the result.",
)
EMPTY_FILE = msg(
    "hint_empty_file",
    "Your program left the output file empty. Check that it writes the result there, and closes the file.",
)
PROMPT = msg(
    "hint_printed_prompt",
    "Your program prints a prompt before it reads, and that counts as output. Remove the prompt; in Python, "
    "call input() with nothing in the brackets.",
)
NOT_FINITE = msg(
    "hint_not_finite",
    "Your result has nan or inf where the answer has a number. Look for a division by zero, the logarithm "
    "or root of zero or less, an exp that overflows, and inf minus inf or times zero.",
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
ORDER = msg(
    "hint_order",
    "Your result has the right values, but in another order. Check what is sorted and how ties are broken, "
    "and which index is the row.",
)
SPACING = msg(
    "hint_spacing",
    "The words are right, but this problem also checks the spaces and line breaks between them.",
)
TOO_FEW_LINES = msg(
    "hint_too_few_lines",
    "Your output has fewer lines than the answer. Check what decides how many lines you print.",
)
TOO_MANY_LINES = msg(
    "hint_too_many_lines",
    "Your output has more lines than the answer. "
    "Check what decides how many lines you print, and send debugging output to stderr.",
)
TOO_MANY_THREADS = msg(
    "hint_too_many_threads", "Your program had more than {count} threads at once.", count=MAX_THREADS
)
STACK_FULL = msg(
    "hint_stack_full",
    "The call stack used up the memory. Look for recursion that never ends or goes too deep, "
    "and for large arrays inside functions.",
)
FOLDER_FULL = msg(
    "hint_folder_full",
    "Your program wrote more than its working folder may hold: by default, 64 MB and 1,000 files.",
)
WROTE_A_FILE = msg(
    "hint_wrote_a_file",
    "Your program wrote a file and printed nothing. Here the answer must go to standard output.",
)
WAITED = msg(
    "hint_waited",
    "Your program spent its time waiting, not computing. "
    "Look for a sleep, or for a thread, lock or queue that it waits for in vain.",
)
EXIT_CODE = msg(
    "hint_exit_code",
    "Your program ended with an exit code other than 0, which counts as an error whatever it printed. "
    "If it exits on purpose, give 0.",
)
THREAD_RAISED = msg(
    "hint_thread_raised",
    "One of your threads raised an exception, and the program went on without that thread.",
)


def general_hint(
    outcome: Outcome, answer: bytes | None, source: str, language: str, limits: Limits
) -> Hint | None:
    """Advice on one failed run. `answer` is None where comparing with it would mislead."""
    if outcome.verdict is Verdict.AC:
        return None
    entry = language_named(language)
    advice = (
        outcome.hint
        or _from_ending(outcome, source, entry, limits)
        or _from_output(outcome, answer, source, entry)
    )
    return Hint(text=advice) if advice else None


def _from_ending(outcome: Outcome, source: str, language: Language, limits: Limits) -> Message | None:
    run = outcome.run
    if run.stopped is Stop.THREADS:
        return TOO_MANY_THREADS
    if run.stopped is Stop.FOLDER:
        return FOLDER_FULL
    if run.stopped is Stop.STACK:
        return STACK_FULL
    if outcome.verdict is Verdict.RE:
        has_exited = run.exit_code > 0 and not run.raised
        return language.advise(run, source) or (EXIT_CODE if has_exited else None)
    # The margin is for the two clocks that measure processor time, which differ by a tick.
    has_waited = (
        outcome.verdict is Verdict.TLE and run.stopped is Stop.TIME and run.cpu_ms < 0.8 * limits.cpu_ms
    )
    if (has_waited or outcome.verdict is Verdict.WA) and (raised := _THREAD_RAISED.search(run.stderr)):
        return _thread_raised((raised[1] or b"").decode())
    return WAITED if has_waited else None


def _thread_raised(exception: str) -> Message:
    """Names only a built-in exception, since any other name could spell out a hidden input."""
    if exception not in _BUILT_IN_EXCEPTIONS:
        return THREAD_RAISED
    return msg(
        "hint_thread_raised_named",
        "One of your threads raised {exception}, and the program went on without that thread.",
        exception=exception,
    )


def _from_output(outcome: Outcome, answer: bytes | None, source: str, language: Language) -> Message | None:
    if outcome.verdict is not Verdict.WA or outcome.is_checked:
        return None
    output = outcome.output
    if answer is not None and _NOT_FINITE.search(output[:_LOOKED_AT_BYTES]) and _has_finite_numbers(answer):
        return language.advise_on_output(output, source) or NOT_FINITE
    if outcome.returned is not None:
        return ORDER if answer and _is_reordered(output, answer) else None
    if not output or output.isspace():
        if outcome.run.left_files:
            return WROTE_A_FILE
        return language.advise_on_output(b"", source) or (EMPTY_FILE if outcome.run.written else NO_OUTPUT)
    prompts = [found["text"].encode() for found in islice(language.prompt.finditer(source), 10)]
    if any(prompt.strip() and prompt in output and prompt not in (answer or b"") for prompt in prompts):
        return PROMPT
    if advice := language.advise_on_output(output, source):
        return advice
    if answer is None or max(len(output), len(answer)) > _LOOKED_AT_BYTES:
        return None
    return _from_comparing(output, answer)


def _has_finite_numbers(answer: bytes) -> bool:
    return bool(re.search(rb"\d", answer)) and not _NOT_FINITE.search(answer)


def _is_reordered(output: bytes, answer: bytes) -> bool:
    """Among a few small numbers, such as labels, that may be chance."""
    if max(len(output), len(answer)) > _LOOKED_AT_BYTES:
        return False
    got, expected = (
        [_roughly(word) for word in _WRAPPING.sub(b" ", text).split()] for text in (output, answer)
    )
    return got != expected and sorted(got) == sorted(expected) and any(len(word) > 2 for word in got)


def _roughly(word: bytes) -> bytes:
    value = number(word)
    return word if value is None or b"." not in word else b"%.6g" % value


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
        if _is_reordered(output, answer):
            return ORDER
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
