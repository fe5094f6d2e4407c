"""Fits a problem under verification to the languages that this host has."""

from judge.authoring.candidate import Candidate
from judge.checking.programs import language_on
from judge.languages import LANGUAGES
from judge.model.messages import Message, msg
from judge.model.problem import Problem, ProblemError, Source
from judge.scheduling.scheduler import on_slot, on_slots


async def set_aside_unrunnable(candidate: Candidate) -> None:
    """Takes out, with a warning each, the programs that cannot run here. Raises ProblemError for a vital one.

    The other steps of verification then meet only programs that run. `with_all_programs` undoes this.
    """
    problem, task_type = candidate.problem, candidate.runner.task_type
    await _check_allowed_languages(problem)
    if problem.languages and not any(map(task_type.supports, problem.languages)):
        raise ProblemError(
            msg(
                "allowed_languages_unusable",
                "languages: none of {languages} can solve this type of problem. Allow Python.",
                languages=problem.languages,
            )
        )
    programs = list(set(problem.programs()))
    languages = dict(zip(programs, await on_slots(language_on, programs), strict=True))
    for tool in filter(None, (problem.checker, problem.interactor)):
        if not languages[tool]:
            raise ProblemError(
                msg(
                    "checker_language_missing",
                    "{name} is in the language {language}, which this judge lacks. "
                    "Nothing can be judged without it; `emberjudge doctor` says what to install.",
                    name=tool.entry,
                    language=tool.language,
                )
            )
    skipped: list[Message] = []

    def runs(name: str, source: Source, *, solves: bool = True) -> bool:
        if languages[source] and (not solves or task_type.supports(source.language)):
            return True
        skipped.append(
            msg(
                "program_language_missing",
                "{name}: not run, as this judge cannot run the language {language} for this problem",
                name=name,
                language=source.language,
            )
        )
        return False

    solutions = tuple(each for each in problem.solutions if runs(each.name, each.source))
    candidate.update(solutions=solutions)
    is_incomplete = candidate.needs_time_limit or not problem.is_complete
    if is_incomplete and problem.reference and not candidate.problem.reference:
        raise ProblemError(
            msg(
                "no_runnable_reference",
                "No solution is left to make the missing answers or time limit: {skipped}",
                skipped=skipped,
            )
        )
    mistakes = (
        each.model_copy(update={"sources": tuple(one for one in each.sources if runs(each.name, one))})
        for each in problem.mistakes
    )
    candidate.update(
        validators=tuple(each for each in problem.validators if runs(each.name, each.source, solves=False)),
        mistakes=tuple(each for each in mistakes if each.sources),
    )
    candidate.report.warnings += skipped


def with_all_programs(verified: Problem, given: Problem) -> Problem:
    """The verified problem with the programs that were set aside, which exports and other workers use."""
    solutions = tuple(sorted(given.solutions, key=lambda each: each != verified.reference))
    return verified.model_copy(
        update={"solutions": solutions, "validators": given.validators, "mistakes": given.mistakes}
    )


async def _check_allowed_languages(problem: Problem) -> None:
    """Refuses a misspelt name, which would silently forbid the language that it was meant for."""
    known = list(dict.fromkeys([*LANGUAGES, *await on_slot(lambda slot: slot.host.runtimes)]))
    if unknown := [name for name in problem.languages if name not in known]:
        raise ProblemError(
            msg(
                "allowed_language_unknown",
                "languages: {name} is unknown. The languages are: {known}.",
                name=unknown[0],
                known=known,
            )
        )
