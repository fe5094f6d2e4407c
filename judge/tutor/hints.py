"""Hints that fit any problem.

Each is a fixed text, with no parameter that comes from a run. All that a hidden case can reveal here is
therefore which one of these few was chosen.
"""

import re

from judge.checking.compare import number
from judge.languages import language_named
from judge.model.messages import Message, msg
from judge.model.results import Hint, Verdict
from judge.sandbox.model import MAX_THREADS, Stop
from judge.tasks.task import Outcome

_LOOKED_AT_BYTES = 256 * 1024
_PROMPT = re.compile(r"""\binput\(\s*[fr]?(["'])(.{1,200}?)\1\s*\)""")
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
TOO_MANY_THREADS = msg(
    "hint_too_many_threads", "Your program had more than {count} threads at once.", count=MAX_THREADS
)


def general_hint(outcome: Outcome, answer: bytes | None, source: str, language: str) -> Hint | None:
    """Advice on one failed run. `answer` is None where comparing with it would mislead."""
    if outcome.verdict is Verdict.AC:
        return None
    advice = outcome.hint or _advice(outcome, answer, source, language)
    return Hint(text=advice) if advice else None


def _advice(outcome: Outcome, answer: bytes | None, source: str, language: str) -> Message | None:
    run = outcome.run
    if run.stopped is Stop.THREADS:
        return TOO_MANY_THREADS
    if outcome.verdict is Verdict.RE:
        return language_named(language).advise(run, source)
    if outcome.verdict is not Verdict.WA or outcome.returned is not None or outcome.is_checked:
        return None
    output = outcome.output
    if not output or output.isspace():
        return NO_OUTPUT
    prompts = [prompt.encode() for _, prompt in _PROMPT.findall(source)[:10]]
    if any(prompt.strip() and prompt in output and prompt not in (answer or b"") for prompt in prompts):
        return PROMPT
    if answer is None or max(len(output), len(answer)) > _LOOKED_AT_BYTES:
        return None
    return _from_comparing(output, answer)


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
