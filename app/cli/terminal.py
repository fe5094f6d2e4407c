"""Writes to a terminal, in its locale. Whatever came from a user, a package or a server stays plain text."""

import io
import locale
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from rich.console import Console
from rich.text import Text

from app.core.translation import translate
from judge.model.messages import Message, MessageError, msg
from judge.sandbox.model import SandboxError

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows may lack Chinese
out = Console(soft_wrap=True)
_err = Console(soft_wrap=True, stderr=True)
_chosen_locale: str | None = None


def choose_locale(name: str | None) -> None:
    """Makes `--lang` hold for all that this process prints, the failure that ends it included."""
    global _chosen_locale
    _chosen_locale = name and re.split("[-_]", name)[0].lower()


def reader_locale() -> str:
    if _chosen_locale:
        return _chosen_locale
    names = [*map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")), locale.getlocale()[0]]
    return "zh" if next(filter(None, names), "").lower().startswith(("zh", "chinese")) else "en"


def plain(text: object, style: str = "") -> Text:
    """A message in the reader's locale, or any other text as it is, with control characters spelled out."""
    shown = translate(text, reader_locale()) if isinstance(text, Message) else str(text)
    return Text(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], shown), style)


def say(text: object, style: str = "") -> None:
    out.print(plain(text, style))


def note(text: object) -> None:
    """A remark that is no part of the command's output."""
    _err.print(plain(text))


def complain(text: object) -> None:
    _err.print(plain(text, "red"))


def explain_failure(error: Exception) -> None:
    database_error = getattr(error, "orig", None)
    if isinstance(error, MessageError):
        complain(error.message)
    elif isinstance(error, ValidationError) and error.title == "Settings":
        for each in error.errors():
            complain(f"EMBERJUDGE_{str(each['loc'][0]).upper()}: {each['msg']}")
    elif isinstance(error, FileNotFoundError) and error.filename:
        complain(msg("cli_no_such_file", "{path}: No such file or directory", path=str(error.filename)))
    elif isinstance(error, OSError) and error.filename:
        complain(f"{error.filename}: {error.strerror}")
    elif database_error:
        complain(f"The database cannot be used: {database_error}")
    elif isinstance(error, SandboxError | OSError) or type(error).__name__ == "SettingsError":
        complain(error)
    else:
        traceback.print_exception(error)


@contextmanager
def progress_bar() -> Iterator[Callable[[Message | str, int | None], Callable[..., None]]]:
    """Yields a function that begins a step of a given length, and returns one that advances it."""
    if not _err.is_terminal:
        yield lambda *_: lambda *_: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=_err, transient=True) as bar:

        def begin(step: Message | str, total: int | None) -> Callable[..., None]:
            for finished in bar.task_ids:
                bar.remove_task(finished)
            task = bar.add_task(plain(step).plain, total=total)
            return lambda amount=1: bar.advance(task, amount)

        yield begin
