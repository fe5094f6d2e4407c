"""The `emberjudge` command.

This module only declares the commands. Each imports what it needs when it runs, which keeps `--help` quick,
and keeps what needs Linux away from the client commands.
"""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Literal

import typer

from app.core.memory import SERVER_OBJECTS, begin_starting

cli = typer.Typer(
    help="A fast online judge that tells learners what went wrong.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
problem = typer.Typer(help="Write, check and publish problems.", no_args_is_help=True, rich_markup_mode=None)
cli.add_typer(problem, name="problem")

Slots = Annotated[
    int | None, typer.Option(min=0, max=1024, help="Cases run at once. [default: the usable CPUs]")
]
Host = Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 for the whole network.")]
Language = Annotated[str | None, typer.Option(help="Such as pypy or cpp. [default: by the file's ending]")]
Locale = Annotated[
    str | None,
    typer.Option("--lang", help="The language of hints and messages: zh or en. [default: by your locale]"),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print a result object a line.")]
Package = Annotated[Path, typer.Argument(metavar="PATH", help="A package folder or zip.")]
Encoding = Annotated[
    str | None, typer.Option(help="The files' text encoding, such as gbk or windows-1252. [default: a guess]")
]
TimeLimit = Annotated[int | None, typer.Option(min=1, help="Overrides the package's time limit.")]


def main() -> None:
    """Exit status 2 means that the command could not do its work; it then says why."""
    begin_starting()
    try:
        cli()
    except Exception as error:
        from app.cli.terminal import explain_failure

        explain_failure(error)
        sys.exit(2)


def _needs_linux() -> None:
    if sys.platform != "linux":
        from judge.model.messages import MessageError, msg

        raise MessageError(
            msg("cli_needs_linux", "This command needs Linux. On Windows use WSL 2; on macOS use Docker.")
        )


@cli.command()
def serve(
    host: Host = "127.0.0.1", port: Annotated[int, typer.Option(min=0, max=65535)] = 8000, slots: Slots = None
) -> None:
    """Serve the API and the pages, and judge."""
    _needs_linux()
    begin_starting(SERVER_OBJECTS)
    from app.core.settings import Settings, usable_cpus
    from app.problems import bank

    settings = Settings()
    is_first = isinstance(settings.database, Path) and not os.path.exists(settings.database)
    read_bank = bank.read_ahead() if is_first else bank.read
    from app.main import server

    server.serve(settings, host, port, usable_cpus() if slots is None else slots, read_bank)


@cli.command()
def worker(
    slots: Annotated[int | None, typer.Option(min=1, max=1024, help="[default: the usable CPUs]")] = None,
    metrics_port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Serve Prometheus metrics.")
    ] = None,
    metrics_host: Host = "127.0.0.1",
) -> None:
    """Judge from the PostgreSQL queue."""
    _needs_linux()
    begin_starting(SERVER_OBJECTS)
    from app.core.settings import Settings, usable_cpus
    from app.main import server

    server.work(Settings(), slots or usable_cpus(), metrics_port, metrics_host)


@cli.command()
def judge(
    problem: Annotated[str, typer.Argument(help="A built-in slug, a package folder or a zip.")],
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    as_json: AsJson = False,
    explain: Annotated[bool, typer.Option("--explain", help="Also find a small input that fails.")] = False,
    language: Language = None,
    locale: Locale = None,
    time_limit_ms: TimeLimit = None,
    encoding: Encoding = None,
) -> None:
    """Judge files with no server. Ctrl+C skips the remaining cases.

    Exits with 0 if all are accepted, 1 if not, 2 if it could not judge.
    """
    _needs_linux()
    from app.cli.judging import judge_files
    from app.cli.terminal import choose_locale

    choose_locale(locale)
    raise typer.Exit(judge_files(problem, files, as_json, explain, language, time_limit_ms, encoding))


@cli.command()
def submit(
    problem: str,
    file: Path,
    as_json: AsJson = False,
    language: Language = None,
    locale: Locale = None,
    encoding: Encoding = None,
    exam: Annotated[str | None, typer.Option(help="The slug of the exam that it is for.")] = None,
) -> None:
    """Submit a file to the server at EMBERJUDGE_URL, as EMBERJUDGE_TOKEN, and show each case as it ends.

    Ctrl+C skips the remaining cases.
    """
    from app.cli.client import submit_file
    from app.cli.terminal import choose_locale

    choose_locale(locale)
    raise typer.Exit(submit_file(problem, file, as_json, language, encoding, exam))


@cli.command("eval")
def evaluate(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="[SAMPLES] TASKS", help="JSON lines, or .gz. The tasks are a published set, or your own."
        ),
    ],
    references: Annotated[
        bool, typer.Option("--references", help="Score the tasks' own solutions, with no SAMPLES.")
    ] = False,
    skip_broken: Annotated[
        bool, typer.Option("--skip-broken", help="Leave out the tasks whose own solutions fail here.")
    ] = False,
    python: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="The interpreter to run in, with all its packages."),
    ] = None,
    k: Annotated[
        str | None, typer.Option("-k", "--k", help="The values of k. [default: those of 1,10,100 that fit]")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="[default: SAMPLES.results.jsonl]")
    ] = None,
    on_server: Annotated[
        bool, typer.Option("--server", help="Run at EMBERJUDGE_URL, as EMBERJUDGE_TOKEN.")
    ] = False,
    slots: Annotated[int | None, typer.Option(min=1, max=1024, help="[default: the usable CPUs]")] = None,
    time_limit_ms: Annotated[
        int | None,
        typer.Option(min=1, max=60_000, help="[default: the task's, else 3000 or 4x its solution's]"),
    ] = None,
    memory_limit_mb: Annotated[
        int | None, typer.Option(min=1, max=4096, help="[default: the task's, else 256 or 4x its solution's]")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores as one object.")] = False,
    locale: Locale = None,
) -> None:
    """Run a model's samples, write a result for each, and print pass@k. Run it again to resume."""
    if len(files) != 2 - references:
        raise typer.BadParameter("give SAMPLES and TASKS, or --references and TASKS alone.")
    if on_server and (slots or python):
        raise typer.BadParameter("a server has its own.", param_hint="--slots" if slots else "--python")
    python = python and python.absolute()  # not resolved, since a virtual environment's is a link
    with ExitStack() as stack:
        if on_server:
            from app.cli.evaluation.remote import remote_backend

            backend = remote_backend()
        else:
            _needs_linux()
            from app.cli.evaluation.startup import starting_scheduler

            starting = stack.enter_context(starting_scheduler(slots, python, files))
            from app.cli.evaluation.local import local_backend

            backend = local_backend(starting, python)
        from app.cli.evaluation.command import Options, evaluate_files
        from app.cli.terminal import choose_locale

        choose_locale(locale)
        limits = {"time_limit_ms": time_limit_ms, "memory_limit_mb": memory_limit_mb}
        options = Options(output, k, limits, skip_broken, as_json)
        evaluate_files(None if references else files[0], files[-1], options, backend)


@cli.command()
def doctor() -> None:
    """Try each sandbox layer and runtime on this host. Exits with 0 when it is safe to serve."""
    _needs_linux()
    from app.cli.doctor import examine_host

    raise typer.Exit(examine_host())


@cli.command()
def backup(file: Path) -> None:
    """Write a consistent copy of everything stored, even while serving."""
    _needs_linux()
    from app.cli.storage import back_up_to

    back_up_to(file)


@cli.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A backup of this release or an earlier one.")],
) -> None:
    """Replace everything stored with a backup. What it replaces is kept in the data folder."""
    _needs_linux()
    from app.cli.storage import restore_from

    restore_from(file)


@cli.command("move-to")
def move_to(url: Annotated[str, typer.Argument(help="postgresql://… of an empty database.")]) -> None:
    """Copy this SQLite installation, whole, into PostgreSQL."""
    _needs_linux()
    from app.cli.storage import move_into

    move_into(url)


@problem.command()
def new(
    path: Annotated[Path, typer.Argument(help="The folder to make; its name becomes the slug.")],
    example: Annotated[
        Literal["integer", "float", "function", "module", "quiz"],
        typer.Option(help="What the problem's answers are."),
    ] = "integer",
) -> None:
    """Start a package from a small working example."""
    from app.cli.terminal import say
    from judge.authoring.scaffold import ExampleKind, new_package
    from judge.model.messages import msg

    new_package(path, ExampleKind(example))
    say(msg("cli_package_made", "Made {path}. Rewrite or delete each of its files, then run:", path=path))
    for command in ("verify",) if example == "quiz" else ("build", "verify"):
        say(f"  emberjudge problem {command} {path}")


@problem.command()
def build(
    path: Package,
    seed: Annotated[
        int | None, typer.Option(help="Keep it secret for private cases. [default: the last one given, or 0]")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Make the hidden cases and the counterexample pool again, from the generator and the reference."""
    _needs_linux()
    from app.cli.authoring import build_package

    build_package(path, seed, encoding)


@problem.command()
def verify(path: Package, time_limit_ms: TimeLimit = None, encoding: Encoding = None) -> None:
    """Check that inputs are valid, that right solutions pass and that wrong ones fail."""
    _needs_linux()
    from app.cli.authoring import verify_package

    raise typer.Exit(verify_package(path, time_limit_ms, encoding))


@problem.command()
def push(
    path: Package,
    slug: Annotated[str | None, typer.Option(help="[default: the name of the folder or zip]")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only verify, on the server.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Undo edits made on the server.")] = False,
    visibility: Annotated[
        Literal["public", "hidden"] | None,
        typer.Option(help="[default: as it is; else public, or hidden for a teacher]"),
    ] = None,
    rejudge: Annotated[bool, typer.Option("--rejudge", help="Rejudge if the data has changed.")] = False,
    time_limit_ms: TimeLimit = None,
    encoding: Encoding = None,
) -> None:
    """Publish a package on the server. Needs a teacher's or an admin's token."""
    from app.cli.client import push_package

    raise typer.Exit(
        push_package(
            path,
            slug,
            time_limit_ms,
            encoding,
            dry_run=dry_run,
            overwrite=overwrite,
            visibility=visibility,
            rejudge=rejudge,
        )
    )


@problem.command("import")
def import_(
    path: Annotated[
        Path, typer.Argument(help="A Hydro or QingdaoU export, an FPS file, or a folder of packages.")
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only verify, on the server.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Replace problems that have changed.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Undo edits made on the server.")] = False,
    visibility: Annotated[
        Literal["public", "hidden"] | None, typer.Option(help="[default: as it is, else hidden]")
    ] = None,
    time_limit_ms: TimeLimit = None,
    encoding: Encoding = None,
) -> None:
    """Add every problem of a collection to the server. Needs a teacher's or an admin's token.

    Exits with 1 if any problem was left out.
    """
    from app.cli.client import import_collection

    options = {
        "dry_run": dry_run,
        "replace": replace,
        "overwrite": overwrite,
        "visibility": visibility,
        "time_limit_ms": time_limit_ms,
        "encoding": encoding,
    }
    raise typer.Exit(import_collection(path, options))


@problem.command()
def pull(
    slug: str,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .zip, or a folder to unpack into. [default: SLUG.zip]"),
    ] = None,
) -> None:
    """Download a problem as an ICPC package, hidden cases included. Needs a teacher's or an admin's token."""
    from app.cli.client import pull_package

    pull_package(slug, output or Path(f"{slug}.zip"))
