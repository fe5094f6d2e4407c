"""`emberjudge judge`."""

import json
from collections import deque
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from app.cli import results, terminal
from app.cli.local import find_package, local_judge
from app.cli.sources import read_source
from app.errors import Invalid
from app.translation import translate
from judge.counterexample import find_counterexample
from judge.grading import Grader
from judge.messages import msg
from judge.packages import read_package
from judge.results import Verdict
from judge.verification import verify


def judge_files(
    name: str,
    files: list[Path],
    as_json: bool,
    explain: bool,
    language: str,
    time_limit_ms: int | None,
    encoding: str | None,
) -> int:
    package = find_package(name)
    sources = [read_source(file, encoding) for file in files]
    with local_judge(package) as (scheduler, store):
        if language not in scheduler.host.runtimes:
            raise Invalid(
                msg(
                    "cli_unknown_language",
                    "Unknown language {language!r}. Here there is: {known}.",
                    language=language,
                    known=list(scheduler.host.runtimes),
                )
            )
        stated = encoding if package == Path(name) else None  # it says nothing about a built-in problem
        problem = read_package(package, store, time_limit_ms=time_limit_ms, encoding=stated).problem
        if not problem.is_complete:
            problem, _ = scheduler.run(verify(problem, store))
        grader = Grader(problem, store)

        async def assess(file: Path, source: str) -> dict[str, Any]:
            result = await grader.grade(source, language)
            shown = {"file": str(file), **result.model_dump(mode="json")}
            if result.hint:
                shown["hint"]["text"] = translate(result.hint.text, terminal.reader_locale())
            if explain and result.verdict not in (Verdict.AC, Verdict.CE):
                found = await find_counterexample(grader.examiner, source, language)
                shown["counterexample"] = found.model_dump(mode="json")
            return shown

        pending: deque[Future[dict[str, Any]]] = deque(map(scheduler.start, map(assess, files, sources)))
        verdicts = set()
        while pending:
            shown = pending.popleft().result()
            verdicts.add(shown["verdict"])
            if as_json:
                print(json.dumps(shown), flush=True)
            else:
                _show(shown, is_last=not pending)
    return 2 if Verdict.JE in verdicts else 0 if verdicts == {Verdict.AC} else 1


def _show(result: results.Json, is_last: bool) -> None:
    terminal.say(result["file"], "bold")
    if result["cases"]:
        results.show_case_heading()
    for case in result["cases"]:
        results.show_case(case)
    results.show_result(result)
    if "counterexample" in result:
        results.show_counterexample(result["counterexample"])
    if not is_last:
        terminal.say("")
