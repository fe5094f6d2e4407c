"""`emberjudge problem build` and `verify`."""

from pathlib import Path

from app.cli import terminal
from app.cli.local import find_package, local_judge
from app.cli.reports import show_report
from app.core.errors import Invalid
from app.problems.schemas import ReportView
from judge.authoring.building import build, write_files
from judge.authoring.verification import verify
from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.packages import read_package
from judge.packages.extras import POOL


def build_package(folder: Path, seed: int, encoding: str | None) -> None:
    if not folder.is_dir():
        raise Invalid(msg("cli_not_a_folder", "{path} is not a package folder.", path=folder))
    remarks: list[Message] = []
    with local_judge(folder) as (scheduler, store), terminal.progress_bar() as progress:
        problem = read_package(folder, store, encoding=encoding, require_cases=False).problem
        files = scheduler.run(build(problem, store, seed, progress, tell=remarks.append))
    write_files(folder, files)
    for remark in remarks:
        terminal.say(remark)
    cases, pool = sum(name.endswith(".in") for name in files), files.get(POOL, b"").count(b"\n")
    terminal.say(
        msg(
            "cli_built",
            "Wrote {cases} hidden cases and {pool} pool inputs, from seed {seed}.",
            cases=cases,
            pool=pool,
            seed=seed,
        )
    )
    if kept := [
        case.name for case in problem.cases if not case.sample and f"data/{case.name}.in" not in files
    ]:
        terminal.say(
            msg(
                "cli_cases_kept",
                "Left as they were, since the generator does not make them: {names}",
                names=kept,
            ),
            "yellow",
        )


def verify_package(path: Path, time_limit_ms: int | None, encoding: str | None) -> int:
    path = find_package(path)
    try:
        with local_judge(path) as (scheduler, store), terminal.progress_bar() as progress:
            imported = read_package(path, store, time_limit_ms=time_limit_ms, encoding=encoding)
            _, report = scheduler.run(verify(imported.problem, store, thorough=True, progress=progress))
    except ProblemError as error:
        terminal.complain(error.message)
        return 1
    show_report(ReportView.of(report.with_import(imported), terminal.reader_locale()).model_dump())
    return 0
