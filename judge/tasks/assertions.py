"""Assert-style tests: Python that runs after the source, in its globals, and must reach its end.

An exit status cannot show that, since any program can exit with 0. So the sandbox prints a token after the
tests' last line, and the token is new for each run. `judge/sandbox/inside/tester.py` is the other half.
"""

import marshal
import re
import secrets
from dataclasses import replace
from typing import TYPE_CHECKING

from judge.languages import language_named
from judge.model.messages import Message, MessageError, msg
from judge.model.problem import Rules
from judge.model.results import Verdict, shown, verdict_of
from judge.sandbox.inside import protocol
from judge.sandbox.model import Limits, Program
from judge.tasks.task import Outcome, TaskType

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_LINE_OF_TESTS = re.compile(rb'File "%b", line (\d{1,9})' % re.escape(protocol.TESTS_FILE).encode())
_SHOWN_LINE_BYTES = 500
_EXITED = msg("tests_not_finished", "The program exited before the tests had run to their end.")


class FaultyTests(MessageError):
    """The tests do not compile, which is no fault of the source."""


class AssertionsTaskType(TaskType):
    def __init__(self, tests: str, limits: Limits) -> None:
        super().__init__(limits)
        self._tests = tests.removeprefix("\ufeff")

    def run(
        self, slot: "Slot", program: Program, stdin: bytes, answer: bytes | None, rules: Rules
    ) -> Outcome:
        passed, faulty = (secrets.token_hex(16).encode() for _ in range(2))
        payload = marshal.dumps((program.code, self._tests, passed, faulty), protocol.MARSHAL_VERSION)
        both = f"{program.files[program.entry].decode()}\n{self._tests}"
        preload = slot.host.runtimes[program.runtime].preload_for(both)
        run = slot.run(replace(program, code=payload, preload=preload), stdin, self.limits)
        if run.stdout == faulty:
            cause = run.stderr.decode(errors="replace").strip()
            raise FaultyTests(msg("tests_do_not_compile", "The tests do not compile: {cause}", cause=cause))
        printed, token, printed_later = run.stdout.partition(passed)
        run = run._replace(stdout=printed + printed_later)
        verdict = verdict_of(run, self.limits)
        if verdict is Verdict.AC:
            return Outcome(verdict, run) if token else Outcome(Verdict.RE, run, hint=_EXITED)
        if verdict is Verdict.RE and run.raised and run.raised.type == "AssertionError":
            verdict = Verdict.WA
        return Outcome(verdict, run, hint=self._failed_line(run.stderr))

    def supports(self, language: str) -> bool:
        return language_named(language).is_python

    def difference(self, output: bytes, answer: bytes, rules: Rules) -> None:
        """The tests alone decide, whatever was printed."""

    def _failed_line(self, stderr: bytes) -> Message | None:
        """Quotes the line that a traceback names. It cannot itself, as the tests are in no file."""
        number = int(numbers[-1]) if (numbers := _LINE_OF_TESTS.findall(stderr)) else 0
        lines = self._tests.encode().splitlines()
        if not 1 <= number <= len(lines):
            return None
        text = shown(lines[number - 1].strip(), _SHOWN_LINE_BYTES)
        return msg("tests_failed_at", "Line {line} of the tests failed: {text}", line=number, text=text)
