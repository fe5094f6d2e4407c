"""Prints a submission while it is judged, here or on a server, and lets Ctrl+C skip the rest."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from rich.live import Live
from rich.text import Text

from app.cli import results
from app.cli.results import Json
from app.cli.terminal import out

Event = tuple[str, Json]
"""An event as the API streams it: `case`, `first_failure` or, at the end, `done`."""


def follow(events: Iterable[Event], cancel: Callable[[], Json], as_json: bool) -> Json:
    """Prints the events and the result, and returns the result. `cancel` returns the result so far."""
    table = results.CaseTable()
    try:
        with ExitStack() as notices:
            for kind, news in events:
                if kind == "done":
                    result = news
                elif kind == "case" and not as_json:
                    table.add(news)
                elif kind == "first_failure" and not as_json:
                    notices.close()  # the events start over when a server restarts
                    notices.enter_context(_notice(results.describe_first_failure(news)))
    except KeyboardInterrupt:
        result = cancel()
    if as_json:
        print(json.dumps(result), flush=True)
    else:
        for case in result["cases"]:
            table.add(case)
        results.show_result(result)
    return result


def exit_status(verdicts: set[str]) -> int:
    return 2 if "JE" in verdicts else 0 if verdicts == {"AC"} else 1


@contextmanager
def _notice(text: Text) -> Iterator[None]:
    """On a terminal, the text stays below the rows until the block ends. In a pipe it is printed once."""
    if out.is_interactive:
        with Live(text, console=out, transient=True, auto_refresh=False):
            yield
    else:
        out.print(text)
        yield
