"""`emberjudge problem build` and `verify`."""

from itertools import product
from pathlib import Path

from app.cli import terminal
from app.cli.local import find_package, local_judge
from app.cli.reports import show_report
from app.core.errors import Invalid
from app.problems.schemas import ReportView
from judge.authoring.building import build, write_files
from judge.authoring.leftovers import example_cases
from judge.authoring.seeds import SEED, keep_seed, kept_seed
from judge.authoring.strengthening import is_added
from judge.authoring.verification import verify
from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.packages import read_package
from judge.packages.extras import POOL


def build_package(folder: Path, seed: int | None, encoding: str | None) -> None:
    if not folder.is_dir():
        raise Invalid(msg("cli_not_a_folder", "{path} is not a package folder.", path=folder))
    seed = kept_seed(folder) if seed is None else seed
    remarks: list[Message] = []
    with local_judge(folder) as (scheduler, store), terminal.progress_bar() as progress:
        problem = read_package(folder, store, encoding=encoding, require_cases=False).problem
        if problem.questions:
            terminal.say(msg("cli_quiz_not_built", "A quiz has no cases, so there is nothing to build."))
            return
        leftovers = example_cases(problem) + [case.name for case in problem.cases if is_added(case.name)]
        own_cases = tuple(case for case in problem.cases if case.name not in leftovers)
        problem = problem.model_copy(update={"cases": own_cases})
        files = scheduler.run(build(problem, store, seed, progress, tell=remarks.append))
    keep_seed(folder, seed)
    for name, ending in product(leftovers, ("in", "ans")):
        (folder / f"data/{name}.{ending}").unlink(missing_ok=True)
    write_files(folder, files)
    for remark in remarks:
        terminal.say(remark)
    cases, pool = sum(name.endswith(".in") for name in files), files.get(POOL, b"").count(b"\n")
    terminal.say(
        msg(
            "cli_built",
            "Wrote {cases} hidden cases and {pool} pool inputs, from {seed}.",
            cases=cases,
            pool=pool,
            seed=msg("cli_secret_seed", "the seed in {file}; keep it as secret as the cases", file=SEED)
            if seed
            else msg("cli_default_seed", "seed 0"),
        )
    )
    if kept := [case.name for case in own_cases if not case.sample and f"data/{case.name}.in" not in files]:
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
