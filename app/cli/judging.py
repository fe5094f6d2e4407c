"""`emberjudge judge`."""

import queue
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from app.cli import results, terminal
from app.cli.following import Event, exit_status, follow
from app.cli.local import find_package, local_judge
from app.cli.results import Json
from app.cli.sources import infer_language, read_source
from app.core.bundled import built_in_packages
from app.core.errors import Invalid
from app.core.translation import translate, translate_counterexample, translate_differences
from judge.authoring.verification import verify
from judge.grading import Grader, Progress, result_of
from judge.languages import LANGUAGES, language_named, missing_language
from judge.model.messages import msg
from judge.model.results import CaseResult, FirstFailure, Result, Verdict
from judge.packages import read_package
from judge.rounding.on_demand import SurveyingRunner
from judge.sandbox.model import SandboxError
from judge.scheduling.scheduler import Scheduler
from judge.tutor.counterexample import Counterexample, find_counterexample


def judge_files(
    name: str,
    files: list[Path],
    as_json: bool,
    explain: bool,
    language: str | None,
    time_limit_ms: int | None,
    encoding: str | None,
) -> int:
    package = find_package(name)
    sources = [read_source(file, encoding) for file in files]
    with local_judge(package) as (scheduler, store):
        stated = encoding if package == Path(name) else None  # it says nothing about a built-in problem
        problem = read_package(package, store, time_limit_ms=time_limit_ms, encoding=stated).problem
        if missing := missing_language(problem.languages, scheduler.host.runtimes):
            raise Invalid(missing)
        languages = [language or infer_language(file, problem.languages) for file in files]
        for each in languages:
            _require_language(scheduler, each)
        if not problem.is_complete:
            grader = Grader(scheduler.run(verify(problem, store))[0], store)
        elif package in built_in_packages().values():  # a server loads these as they are
            grader = Grader(problem, store)
        else:
            grader = Grader(problem, store, SurveyingRunner)
        for each in languages:
            if refusal := grader.runner.language_refusal(each):
                raise Invalid(refusal)
        pending = deque(
            _Grading(scheduler, grader, file, source, each, explain)
            for file, source, each in zip(files, sources, languages, strict=True)
        )

        def cancel_all() -> Json:
            for grading in reversed(pending):  # or the slots that one frees would start on the next
                grading.future.cancel()
            return pending[0].result()

        verdicts: set[str] = set()
        while pending:
            if not as_json:
                terminal.say(("\n" if verdicts else "") + str(pending[0].file), "bold")
            result = follow(pending[0].events(), cancel_all, as_json)
            if "counterexample" in result and not as_json:
                results.show_counterexample(result["counterexample"])
            verdicts.add(result["verdict"])
            pending.popleft()
    return exit_status(verdicts)


def _require_language(scheduler: Scheduler, language: str) -> None:
    if language in scheduler.host.runtimes:
        if failure := scheduler.self_tests.failure(language):
            raise SandboxError(failure)
    elif language in LANGUAGES:
        raise Invalid(
            msg(
                "cli_language_not_installed",
                "{language} is not installed here. `emberjudge doctor` says how to add it.",
                language=language,
            )
        )
    else:
        raise Invalid(
            msg(
                "cli_unknown_language",
                "Unknown language {language!r}. Here there is: {known}.",
                language=language,
                known=list(scheduler.host.runtimes),
            )
        )


class _Grading:
    """One file that is being graded, and its events in the form that a server would send them."""

    def __init__(
        self, scheduler: Scheduler, grader: Grader, file: Path, source: str, language: str, explain: bool
    ) -> None:
        self.file = file
        self._grader = grader
        self._language = language_named(language)
        self._finished: dict[int, CaseResult] = {}
        self._in_order = 0  # how many cases have been passed on, which is done in the problem's order
        self._first_failure: FirstFailure | None = None
        self._news: queue.SimpleQueue[CaseResult | FirstFailure | None] = queue.SimpleQueue()
        self.future = scheduler.start(self._grade(source, language, explain))
        self.future.add_done_callback(lambda _: self._news.put(None))

    def events(self) -> Iterator[Event]:
        while news := self._news.get():
            yield "case" if isinstance(news, CaseResult) else "first_failure", _as_json(news)
        yield "done", self.result()

    def result(self) -> Json:
        """The whole result or, after cancelling, that of the cases that had finished."""
        if self.future.cancelled():
            hint = self._first_failure.hint if self._first_failure else None
            result, found = result_of(self._grader.runner.problem, self._finished.copy(), hint), None
        else:
            result, found = self.future.result()
        explained = {"counterexample": _as_json(found)} if found else {}
        line = self._language.line_named_in(str(result.message)) if result.verdict is Verdict.CE else None
        return {"file": str(self.file), **_as_json(result), "error_line": line, **explained}

    async def _grade(self, source: str, language: str, explain: bool) -> tuple[Result, Counterexample | None]:
        result = await self._grader.grade(source, language, Progress(self._on_case, self._on_first_failure))
        if not explain or result.verdict in (Verdict.AC, Verdict.CE):
            return result, None
        return result, await find_counterexample(self._grader.runner, source, language)

    def _on_case(self, position: int, case: CaseResult) -> None:
        self._finished[position] = case
        while self._in_order in self._finished:
            self._news.put(self._finished[self._in_order])
            self._in_order += 1

    def _on_first_failure(self, failure: FirstFailure) -> None:
        self._first_failure = failure
        self._news.put(failure)


def _as_json(model: CaseResult | FirstFailure | Result | Counterexample) -> Json:
    translate_differences(model.cases if isinstance(model, Result) else [model], terminal.reader_locale())
    if isinstance(model, Counterexample):
        translate_counterexample(model, terminal.reader_locale())
    shown = model.model_dump(mode="json")
    if isinstance(model, FirstFailure | Result) and model.hint:
        text = translate(model.hint.text, terminal.reader_locale())
        shown["hint"] = {"text": text, "mistake": model.hint.mistake, "mistakes": model.hint.mistakes}
    if isinstance(model, Result) and model.message:
        shown["message"] = translate(model.message, terminal.reader_locale())
    return shown
