"""What every built-in problem must meet. Each check raises AssertionError, or ProblemError from the judge."""

import re

from judge.authoring.building import build
from judge.authoring.seeds import SEED
from judge.authoring.strengthening import is_added
from judge.authoring.verification import verify
from judge.checking.programs import compiled
from judge.grading import Grader
from judge.model.results import Verdict
from judge.packages import read_package
from judge.packages.leeway import LEEWAY
from judge.sandbox.model import CompileError
from judge.sandbox.runtimes import Runtime
from judge.scheduling.scheduler import on_slot
from judge.tutor.counterexample import find_counterexample
from tests.problems.packages import PACKAGES, Program, correct_programs, edited_programs, mistaken_programs

SMALL_BYTES = 2000
MOST_DATA_BYTES = 150_000
# These have more data than the check of rounding can reach, so their generators prove it fair themselves.
CERTIFIED = {"causal-attention", "int8-matmul", "multi-scale-attention"}
SHARE_OF_MISTAKES = 0.9
NONSENSE = ["print(0)", "1 / 0", "n = int(input()); input().x", "import sys; print(sys.stdin.read())"]


def check_contents(slug, store):
    """Runs nothing, so it is quick. Returns the problem."""
    imported = read_package(PACKAGES[slug], store)
    problem = imported.problem
    assert not imported.warnings, list(map(str, imported.warnings))
    samples = [case for case in problem.cases if case.sample]

    texts = {
        name: getattr(problem, name) for name in ("title", "statement", "editorial", "pitfalls", "starter")
    }
    texts |= {f"the {language} starter": text for language, text in problem.starters.items()}
    texts |= {f"the note on {case.name}": case.explanation for case in samples}
    texts |= {f"the hint for {mistake.name}": mistake.hint for mistake in problem.mistakes}
    texts |= {f"the step {step.name}": step.title for step in problem.steps}
    lacking = [name for name, text in texts.items() if text.keys() != {"zh", "en"}]
    assert not lacking, f"not in both Chinese and English: {lacking}"

    for what, count, least in [
        ("samples", len(samples), 2),
        ("hidden cases", len(problem.cases) - len(samples), 12),
        ("pool inputs", len(problem.pool), 10),
        ("mistakes", len(problem.mistakes), 5),
        ("accepted solutions", sum(each.expected == "accepted" for each in problem.solutions), 2),
        ("validators", len(problem.validators), 1),
        ("steps", len(problem.steps), 2),
        ("tags", len(problem.tags), 1),
    ]:
        assert count >= least, f"has {count} {what}, and needs {least}"
    assert problem.is_complete and problem.difficulty, "needs a time limit, every answer and a difficulty"
    assert problem.generator and not (PACKAGES[slug] / SEED).exists(), "needs a generator, and seed 0"
    if problem.function and "torch" in Runtime.imports_of(problem.function.driver or ""):
        assert list(problem.languages) == ["pytorch"], (
            "its driver imports torch, so only pytorch can solve it"
        )
    size = sum(blob.size for blob in problem.blobs())
    assert size <= MOST_DATA_BYTES or slug in CERTIFIED, f"has {size} bytes of data"
    for case in problem.cases:
        has_words = not problem.function and re.search(rb"[A-Za-z]", store.read(case.answer))
        assert not has_words or problem.rules_for(case).comparison.case_sensitive, f"{case.name} ignores case"
    return problem


def missing_languages(scheduler, slug, store):
    """Names the languages of the package's own programs that this host lacks. Verifying it takes them all."""
    programs = read_package(PACKAGES[slug], store).problem.programs()
    return ", ".join(sorted({each.language for each in programs}.difference(scheduler.host.runtimes)))


def check_fully(scheduler, slug, store):
    """Runs every check, and yields lines for the problem's author."""
    grader = Grader(check_contents(slug, store), store)
    check_data(scheduler, slug, grader.runner)
    _, report = scheduler.run(verify(grader.runner.problem, store, thorough=True, **_budget(slug)))
    warnings = [
        each for each in report.warnings if not (slug in CERTIFIED and each.code.endswith("unchecked"))
    ]
    assert report.verified and not warnings, list(map(str, [report.summary, *warnings]))
    for solution in report.solutions:
        yield f"{solution.name}: {solution.slowest_ms} ms of {report.time_limit_ms}"
    check_small_cases(scheduler, grader.runner)
    check_starters(scheduler, grader.runner.problem)
    for program in correct_programs(slug):
        if program.language in scheduler.host.runtimes:
            check_accepted(scheduler, grader, program)
        else:
            yield f"{program.label}: not run, as this host lacks {program.language}"
    yield from check_named_mistakes(scheduler, slug, grader)
    check_unknown_bugs(scheduler, slug, grader)


def check_data(scheduler, slug, runner):
    """The committed cases and pool must be what the generator makes."""
    built = build(runner.problem, runner.data, seed=0, mutants_budget_s=0, **_budget(slug))
    files, folder = scheduler.run(built), PACKAGES[slug]
    committed = {
        str(path.relative_to(folder)): path.read_bytes()
        for pattern in ("data/secret/**/*.in", "data/secret/**/*.ans", "**/*.jsonl")
        for path in folder.glob(pattern)
        if not is_added(f"secret/{path.stem}")
    }
    if slug in CERTIFIED:
        files.pop(LEEWAY, None)
    differing = sorted({name for name, _ in files.items() ^ committed.items()})
    assert not differing, f"not as the generator makes them: {differing}"


def check_small_cases(scheduler, runner):
    """A small hidden case must catch each way of making each mistake."""
    small = [case for case in runner.problem.cases if not case.sample and case.input.size < SMALL_BYTES]

    def check(slot):
        for mistake in runner.problem.mistakes:
            for number, source in enumerate(mistake.sources, 1):
                program = compiled(slot, source)
                outcomes = (runner.run_and_check(slot, program, case, *runner.read(case)) for case in small)
                is_caught = any(outcome.verdict is not Verdict.AC for outcome in outcomes)
                assert is_caught, (
                    f"no hidden case under {SMALL_BYTES} bytes catches {mistake.name} ({number})"
                )

    scheduler.run(on_slot(check))


def check_starters(scheduler, problem):
    def check(slot):
        for language, starter in ({"python": problem.starter} | problem.starters).items():
            for locale, text in starter.items() if language in slot.host.runtimes else ():
                try:
                    slot.compile(language, text)
                except CompileError as error:
                    raise AssertionError(f"the {language} starter ({locale}): {error}") from error

    scheduler.run(on_slot(check))


def check_accepted(scheduler, grader, program):
    result = scheduler.run(grader.grade(program.text, program.language))
    failed = [case.name for case in result.cases if case.verdict is not Verdict.AC]
    assert result.verdict is Verdict.AC, f"{program.label} gets {result.verdict} on {failed}"
    is_quick = program.language == "python"
    found = scheduler.run(
        find_counterexample(grader.runner, program.text, program.language, draws_fresh=is_quick)
    )
    assert not found.found, f"{program.label} fails on the pool's {found.input!r}"


def check_named_mistakes(scheduler, slug, grader):
    """Mistakes in another style must never be misnamed, and nearly all be named and shown a small input."""
    programs, problem = mistaken_programs(slug), grader.runner.problem
    if not programs:
        return ["no mistakes in another style"]
    unmatched = {program.mistake for program in programs} - {mistake.name for mistake in problem.mistakes}
    assert not unmatched, f"in another style, but not in the package: {sorted(unmatched)}"
    hidden = {grader.runner.read(case)[0].decode() for case in problem.cases if not case.sample}
    unnamed, unshown = [], []
    for program in (each for each in programs if each.language in scheduler.host.runtimes):
        named = _named_mistake(scheduler, grader, program)
        assert named in (program.mistake, None), f"{program.label} is taken for {named}"
        if not named:
            unnamed.append(f"{program.mistake}: {program.label}")
        found = scheduler.run(find_counterexample(grader.runner, program.text, program.language))
        assert found.input not in hidden, f"{program.label} is shown a hidden case"
        if not found.found or len(found.input) >= SMALL_BYTES:
            unshown.append(f"{program.mistake}: {program.label}")
    summary = [
        f"{len(programs) - len(missed)} of {len(programs)} mistakes in another style {what}; not {missed}"
        for what, missed in (("are named", unnamed), ("get a small counterexample", unshown))
    ]
    assert len(programs) - max(len(unnamed), len(unshown)) >= SHARE_OF_MISTAKES * len(programs), summary
    return [line.removesuffix("; not []") for line in summary]


def check_unknown_bugs(scheduler, slug, grader):
    """A bug that is none of the package's mistakes must be given no name."""
    for program in [
        *edited_programs(slug, "unknown.yaml"),
        *(Program(each, each, "python") for each in NONSENSE),
    ]:
        named = _named_mistake(scheduler, grader, program)
        assert named is None, f"{program.label} is taken for {named}"


def _budget(slug):
    return {"rounding_budget_ms": 1000} if slug in CERTIFIED else {}


def _named_mistake(scheduler, grader, program):
    result = scheduler.run(grader.grade(program.text, program.language))
    assert result.verdict not in (Verdict.AC, Verdict.CE, Verdict.JE), (
        f"{program.label} gets {result.verdict}"
    )
    return result.hint and result.hint.mistake
