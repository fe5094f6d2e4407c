"""The task type of CSP and NOIP: a program reads its input from a file, or leaves its output in one."""

from dataclasses import replace
from typing import TYPE_CHECKING

from judge.model.messages import Message, msg
from judge.model.problem import Rules
from judge.model.results import Verdict, verdict_of
from judge.sandbox.model import Folder, Limits, Program, RunResult
from judge.tasks.stdio import StdioTaskType
from judge.tasks.task import Outcome

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot


class FileTaskType(StdioTaskType):
    """The output file takes the place of a run's `stdout`, and what it printed joins its `stderr`."""

    def __init__(self, limits: Limits, input_file: str | None, output_file: str | None) -> None:
        super().__init__(replace(limits, trims_stdout=bool(output_file)))
        self._input, self._output = input_file, output_file

    def run(
        self, slot: "Slot", program: Program, stdin: bytes, answer: bytes | None, rules: Rules
    ) -> Outcome:
        readable = {**program.folder.readable, self._input: stdin} if self._input else program.folder.readable
        folder = Folder(readable=readable, wanted=[*filter(None, [self._output]), *program.folder.wanted])
        run = slot.run(replace(program, folder=folder), b"" if self._input else stdin, self.limits)
        if self._output:
            output = run.written.get(self._output, b"")
            run = run._replace(stdout=output, stderr=run.stdout + run.stderr, left_files=False)
        verdict = verdict_of(run, self.limits)
        return Outcome(verdict, run, hint=self._hint(program, run, verdict))

    def _hint(self, program: Program, run: RunResult, verdict: Verdict) -> Message | None:
        if self._output and verdict is Verdict.AC and self._output not in run.written:
            return msg(
                "hint_no_output_file",
                "Your program made no file named {name}. This problem takes the output from that file, "
                "and not from standard output.",
                name=self._output,
            )
        if not self._input or verdict is not Verdict.RE:
            return None
        if any(self._input.encode() in content for content in program.files.values()):
            return None
        return msg(
            "hint_input_is_a_file",
            "This problem gives the input in a file named {name}, and standard input is empty.",
            name=self._input,
        )
