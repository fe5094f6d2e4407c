"""Prints a submission's result, from the JSON form that the API gives it."""

from collections.abc import Mapping
from typing import Any

from rich.text import Text

from app.cli.terminal import out, plain, say
from judge.messages import Message, msg

Json = Mapping[str, Any]

_SHOWN_LINES = 20
_NAME_CELLS = 40
_STREAMS = {
    "input": msg("cli_input", "input:"),
    "expected": msg("cli_expected", "expected:"),
    "stdout": msg("cli_stdout", "stdout:"),
    "stderr": msg("cli_stderr", "stderr:"),
}


def show_case_heading() -> None:
    name, verdict = msg("cli_case", "case"), msg("cli_verdict", "verdict")
    time, memory = msg("cli_time", "time"), msg("cli_memory", "memory")
    out.print(_row(plain(name), plain(verdict), plain(time), plain(memory)), style="dim")


def show_case(case: Json) -> None:
    time, memory = f"{case['time_ms']} ms", f"{case['memory_kb'] / 1024:.1f} MB"
    out.print(_row(plain(case["name"]), _verdict(case["verdict"]), plain(time), plain(memory), _note(case)))


def show_result(result: Json) -> None:
    cases = result["cases"]
    failed = next((case for case in cases if case["verdict"] != "AC"), None)
    if failed and failed["sample"]:
        say(f"\n{failed['name']}", "bold")
        _show_run(failed)
    if result["message"]:
        say(result["message"])
    tally = msg(
        "cli_tally",
        "score {score:g}, {passed} of {count} cases passed",
        score=result["score"],
        passed=sum(case["verdict"] == "AC" for case in cases),
        count=len(cases),
    )
    out.print()
    out.print(_verdict(result["verdict"]), plain(tally))
    if result["hint"]:
        say(_hint(result["hint"]), "yellow")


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
    else:
        say(
            msg(
                "cli_no_counterexample",
                "It passes all {count} small public inputs that were tried.",
                count=found["tried"],
            )
        )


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


def _hint(hint: Json) -> Message:
    if hint["mistake"]:
        return msg("cli_named_hint", "Hint ({mistake}): {text}", mistake=hint["mistake"], text=hint["text"])
    return msg("cli_hint", "Hint: {text}", text=hint["text"])


def _note(case: Json) -> Message | str:
    if error := case["error"]:
        if not error["line"]:
            return str(error["type"])
        return msg("cli_error_at_line", "{type} at line {line}", type=error["type"], line=error["line"])
    if found := case.get("difference"):
        the_end = msg("cli_the_end", "the end")
        return msg(
            "cli_difference",
            "line {line}, token {token}: expected {expected}, got {got}",
            line=found["line"],
            token=found["token"],
            expected=found["expected"] or the_end,
            got=found["got"] or the_end,
        )
    return case.get("message") or ""


def _show_run(run: Json) -> None:
    """A sample is cut short, since the problem's page has it. A counterexample is shown whole."""
    for stream, label in _STREAMS.items():
        lines = (run[stream] or "").splitlines()
        if not lines and stream == "stderr":
            continue
        shown = lines[:_SHOWN_LINES] if run.get("sample") else lines
        say(label, "dim")
        say("\n".join(f"  {line}" for line in shown))
        if left_out := len(lines) - len(shown):
            say(msg("cli_more_lines", "  … {count} more lines", count=left_out))
