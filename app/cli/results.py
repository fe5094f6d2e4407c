"""Prints a submission's result, from the JSON form that the API gives it."""

from collections.abc import Mapping
from typing import Any

from rich.text import Text

from app.cli.terminal import out, plain, say
from judge.checking.spans import span_of
from judge.model.function import named_arguments
from judge.model.messages import Message, msg
from judge.tutor.advice import ADVICE

Json = Mapping[str, Any]

_SHOWN_LINES = 20
_NAME_CELLS = 40
_HEADINGS = (
    msg("cli_case", "case"),
    msg("cli_verdict", "verdict"),
    msg("cli_time", "time"),
    msg("cli_memory", "memory"),
)
_STREAMS = {
    "input": msg("cli_input", "input:"),
    "expected": msg("cli_expected", "expected:"),
    "returned": msg("cli_returned", "returned:"),
    "stdout": msg("cli_stdout", "stdout:"),
    "stderr": msg("cli_stderr", "stderr:"),
}


class CaseTable:
    """Prints a row for each case that ran, once, under a heading that comes with the first."""

    def __init__(self) -> None:
        self._shown: set[str] = set()

    def add(self, case: Json) -> None:
        if case["name"] in self._shown or case["verdict"] == "SK":
            return
        if not self._shown:
            name, verdict, time, memory = map(plain, _HEADINGS)
            out.print(_row(name, verdict, time, memory), style="dim")
        self._shown.add(case["name"])
        out.print(_case_row(case))


def describe_first_failure(failure: Json) -> Text:
    where = msg("cli_first_failure", "on {case}, the first case that fails", case=failure["case"])
    rest = msg("cli_still_running", "The other cases are still running, for the score. Ctrl+C skips them.")
    lines = [
        _verdict(failure["verdict"]) + " " + plain(where),
        plain(_advice(failure), "yellow"),
        plain(rest, "dim"),
    ]
    return Text("\n").join(lines)


def show_result(result: Json) -> None:
    cases = result["cases"]
    failed = next((case for case in cases if case["verdict"] not in ("AC", "SK")), None)
    if failed and failed["sample"]:
        say(f"\n{failed['name']}", "bold")
        _show_run(failed)
    if result["message"]:
        say(result["message"])
    if result.get("feedback", "full") != "full":
        _show_exam_result(result)
        return
    tally = msg(
        "cli_tally",
        "score {score:g}, {passed} of {count} cases passed",
        score=result["score"],
        passed=sum(case["verdict"] == "AC" for case in cases),
        count=len(cases),
    )
    out.print()
    out.print(_verdict(result["verdict"]), plain(tally))
    if skipped := sum(case["verdict"] == "SK" for case in cases):
        say(msg("cli_skipped", "Cases skipped: {count}", count=skipped))
    if result.get("rounded") and result["memory_kb"]:
        usage = msg(
            "cli_usage_rounded",
            "time ≤ {ms} ms, memory ≤ {memory}",
            ms=result["time_ms"],
            memory=_megabytes(result["memory_kb"]),
        )
        say(usage, "dim")
    if result["hint"] or (result["verdict"] != "AC" and not result["message"]):
        say(_advice(result), "yellow")


def _show_exam_result(result: Json) -> None:
    out.print()
    if result["score"] is not None:
        out.print(
            _verdict(result["verdict"]), plain(msg("cli_score", "score {score:g}", score=result["score"]))
        )
    say(msg("cli_exam_withholds", "The rest of the result is shown once the exam is over."), "dim")


def show_counterexample(found: Json) -> None:
    out.print()
    if found["found"]:
        say(
            msg(
                "cli_counterexample", "A small input on which it fails ({verdict})", verdict=found["verdict"]
            ),
            "bold",
        )
        _show_run(found)
        if note := _note(found):
            say(note)
        _show_steps(found)
    else:
        say(
            msg(
                "cli_no_counterexample",
                "It passes all {count} small public inputs that were tried.",
                count=found["tried"],
            )
        )


def _show_steps(found: Json) -> None:
    marks = {True: ("✓ ", "green"), False: ("✗ ", "red"), None: ("  ", "")}
    for step in found.get("steps", ()):
        out.print(Text.assemble(marks[step["matched"]], plain(step["title"], "bold")))
        cells = [list(map(str, row)) for row in step["values"]]
        width = max((len(cell) for row in cells for cell in row), default=0)
        for row in [*cells, *[["…"]] * step["truncated"]]:
            out.print(plain("    " + "  ".join(cell.rjust(width) for cell in row)))
    if found.get("steps_summary"):
        say(found["steps_summary"], "yellow")


def _case_row(case: Json) -> Text:
    time = memory = "-"  # a learner gets no figures for a hidden case
    if case["time_ms"] is not None:
        time, memory = f"{case['time_ms']} ms", _megabytes(case["memory_kb"])
    return _row(plain(case["name"]), _verdict(case["verdict"]), plain(time), plain(memory), _note(case))


def _row(name: Text, verdict: Text, time: Text, memory: Text, note: Message | str = "") -> Text:
    """Columns are padded by their width on the screen, where a Chinese character takes two cells."""
    name.pad_right(max(0, _NAME_CELLS - name.cell_len))
    verdict.align("left", 7)
    time.align("right", 9)
    memory.align("right", 10)
    row = Text.assemble(name, " ", verdict, time, " ", memory, "  ", plain(note))
    row.rstrip()
    return row


def _verdict(verdict: str) -> Text:
    return plain(verdict, "bold green" if verdict == "AC" else "bold red")


def _megabytes(kb: int) -> str:
    return f"{kb / 1024:.1f} MB"


def _advice(failure: Json) -> Message:
    if not (hint := failure["hint"]):
        return ADVICE[failure["verdict"]]
    if hint["mistake"]:
        return msg("cli_named_hint", "Hint ({mistake}): {text}", mistake=hint["mistake"], text=hint["text"])
    return msg("cli_hint", "Hint: {text}", text=hint["text"])


def _note(case: Json) -> Message | str:
    if error := case["error"]:
        if not error["line"]:
            return str(error["type"])
        return msg("cli_error_at_line", "{type} at line {line}", type=error["type"], line=error["line"])
    if found := case.get("difference"):
        if "message" in found:
            return str(found["message"])
        the_end = msg("cli_the_end", "the end")
        return msg(
            "cli_difference",
            "line {line}, token {token}: expected {expected}, got {got}",
            line=found["line"],
            token=found["token"],
            expected=found["expected"] or the_end,
            got=found["got"] or the_end,
        )
    return case.get("message") or case.get("staff_message") or ""


def _show_run(run: Json) -> None:
    """A sample is cut short, since the problem's page has it. A counterexample is shown whole."""
    for stream, label in _STREAMS.items():
        text = run.get(stream) or ""
        if stream == "input" and run.get("parameters"):
            text = named_arguments(text, run["parameters"])
        lines = text.splitlines()
        if not lines and (stream in ("stderr", "returned") or run.get("returned")):
            continue
        shown = lines[:_SHOWN_LINES] if run.get("sample") else lines
        say(label, "dim")
        block = plain("\n".join(f"  {line}" for line in shown))
        path = (run.get("difference") or {}).get("path")
        if path and stream in ("expected", "returned") and (span := span_of(block.plain, path)):
            block.stylize("reverse", *span)
        out.print(block)
        if left_out := len(lines) - len(shown):
            say(msg("cli_more_lines", "  … {count} more lines", count=left_out))
