"""Shows results on a terminal. Whatever came from a user, a package or a server is printed as plain text."""

import io
import locale
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from app.errors import Invalid, Refusal
from judge.packages import decode_source
from judge.problem import MAX_SOURCE_BYTES, ProblemError
from judge.sandbox.model import SandboxError

Json = Mapping[str, Any]

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SHOWN_LINES = 20
_SHOWN_CASES = 3
_NAME_CELLS = 40

if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows may lack Chinese
_out = Console(soft_wrap=True)
_err = Console(soft_wrap=True, stderr=True)


def plain(text: object, style: str = "") -> Text:
    return Text(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text)), style)


def say(text: object, style: str = "") -> None:
    _out.print(plain(text, style))


def complain(text: object) -> None:
    _err.print(plain(text, "red"))


def explain_failure(error: Exception) -> None:
    database_error = getattr(error, "orig", None)
    if isinstance(error, ValidationError) and error.title == "Settings":
        for each in error.errors():
            complain(f"EMBERJUDGE_{str(each['loc'][0]).upper()}: {each['msg']}")
    elif isinstance(error, OSError) and error.filename:
        complain(f"{error.filename}: {error.strerror}")
    elif database_error:
        complain(f"The database cannot be used: {database_error}")
    elif (
        isinstance(error, Refusal | ProblemError | SandboxError | OSError)
        or type(error).__name__ == "SettingsError"
    ):
        complain(error)
    else:
        traceback.print_exception(error)


def reader_locale(chosen: str | None) -> str:
    system = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return chosen or ("zh" if system.lower().startswith(("zh", "chinese")) else "en")


def read_source(path: Path) -> str:
    too_large = Invalid(f"{path} is too large: the limit is {MAX_SOURCE_BYTES // 1024} KiB.")
    with path.open("rb") as file:
        data = file.read(4 * MAX_SOURCE_BYTES)  # enough for the largest source, even as UTF-16
        if file.read(1):
            raise too_large
    try:
        source = decode_source(data)
    except ProblemError as error:
        raise Invalid(f"{path}: {error}") from error
    if not source.strip():
        raise Invalid(f"{path} is empty.")
    if len(source.encode()) > MAX_SOURCE_BYTES:
        raise too_large
    return source


def show_case_heading() -> None:
    say(f"{'case':{_NAME_CELLS}} verdict     time     memory", "dim")


def show_case(case: Json) -> None:
    name = plain(case["name"])
    name.pad_right(max(0, _NAME_CELLS - cell_len(name.plain)))
    figures = f"{case['time_ms']:>6} ms {case['memory_kb'] / 1024:>7.1f} MB"
    _out.print(name, _verdict(case["verdict"], 6), plain(f"{figures}  {_note(case)}".rstrip()))


def show_result(result: Json) -> None:
    cases = result["cases"]
    failed = next((case for case in cases if case["verdict"] != "AC"), None)
    if failed and failed["sample"]:
        say(f"\n{failed['name']}", "bold")
        _show_run(failed)
    if result["message"]:
        say(result["message"])
    passed = sum(case["verdict"] == "AC" for case in cases)
    _out.print()
    _out.print(
        _verdict(result["verdict"]),
        plain(f"score {result['score']:g}, {passed} of {len(cases)} cases passed"),
    )
    if hint := result["hint"]:
        say(f"Hint{' (' + hint['mistake'] + ')' if hint['mistake'] else ''}: {hint['text']}", "yellow")


def show_counterexample(found: Json) -> None:
    if found["found"]:
        say(f"\nA small input on which it fails ({found['verdict']})", "bold")
        _show_run(found)
    else:
        say(f"\nIt passes all {found['tried']} small public inputs that were tried.")


def show_report(report: Json) -> None:
    for note in report["notes"]:
        say(f"note: {note}", "dim")
    for solution in report["solutions"]:
        outcome = f"fails {len(solution['failed'])} cases" if solution["failed"] else "passes"
        say(f"{solution['name']}: {outcome}, slowest {solution['slowest_ms']} ms")
    for mistake in report["mistakes"]:
        smallest, others = mistake["failed"][:_SHOWN_CASES], mistake["failed"][_SHOWN_CASES:]
        more = f" and {len(others)} more" if others else ""
        say(f"mistake {mistake['name']}: caught by {', '.join(smallest)}{more}")
    for warning in report["warnings"]:
        say(f"warning: {warning}", "yellow")
    say(
        f"{report['summary']}; time limit {report['time_limit_ms']} ms",
        "green" if report["verified"] else "yellow",
    )


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int | None], Callable[..., None]]]:
    """Yields a function that begins a step of a given length, and returns one that advances it."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=_err, transient=True, disable=not _err.is_terminal) as bar:

        def begin(step: str, total: int | None) -> Callable[..., None]:
            for finished in bar.task_ids:
                bar.remove_task(finished)
            task = bar.add_task(plain(step).plain, total=total)
            return lambda amount=1: bar.advance(task, amount)

        yield begin


def _verdict(verdict: str, width: int = 0) -> Text:
    return plain(verdict.ljust(width), "bold green" if verdict == "AC" else "bold red")


def _note(case: Json) -> str:
    if error := case["error"]:
        return f"{error['type']} at line {error['line']}" if error["line"] else str(error["type"])
    if found := case.get("difference"):
        expected, got = (found[key] or "the end" for key in ("expected", "got"))
        return f"line {found['line']}, token {found['token']}: expected {expected}, got {got}"
    return case.get("message") or ""


def _show_run(run: Json) -> None:
    for label in ("input", "expected", "stdout", "stderr"):
        lines = (run[label] or "").splitlines()
        if lines or label != "stderr":
            more = (
                [f"… {len(lines) - _SHOWN_LINES} more lines"]
                if lines[_SHOWN_LINES:] and run.get("sample")
                else []
            )
            say(f"{label}:", "dim")
            say("\n".join(f"  {line}" for line in (lines[:_SHOWN_LINES] + more if more else lines)))
