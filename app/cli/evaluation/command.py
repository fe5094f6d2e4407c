"""The command itself: checks both files whole, resumes, runs the references and what is left, and reports."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from app.cli import terminal
from app.cli.evaluation.lines import about
from app.cli.evaluation.references import reference_of, run_probes, run_references
from app.cli.evaluation.results import Results, open_results
from app.cli.evaluation.running import Backend, SampleVerdict, not_judged, run_samples
from app.cli.evaluation.samples import ModelSample, read_samples
from app.cli.evaluation.scores import Tally
from app.cli.evaluation.tasks import BenchmarkTask, read_tasks
from app.core.errors import Invalid
from judge.model.messages import Message, msg
from judge.model.results import Verdict

_USUAL_KS = (1, 10, 100)


@dataclass
class Options:
    output: Path | None
    ks: str | None
    limits: Mapping[str, int | None]
    skips_broken: bool
    as_json: bool


def evaluate_files(
    samples_path: Path | None, tasks_path: Path, options: Options, backend: AbstractContextManager[Backend]
) -> None:
    """With no samples, it scores the tasks' own solutions."""
    ks = _parse_ks(options.ks) if options.ks is not None else None
    if samples_path and samples_path.exists() and not samples_path.is_file():
        raise Invalid(
            msg("eval_not_a_file", "{path} must be a file, since it is read again.", path=samples_path)
        )
    tasks = read_tasks(tasks_path, {name: value for name, value in options.limits.items() if value})

    def samples() -> Iterator[ModelSample]:
        if samples_path:
            return read_samples(samples_path, tasks)
        return filter(None, map(reference_of, tasks.values()))

    output = options.output or (samples_path and _beside(samples_path))
    counts = Counter(sample.task for sample in samples())
    if not counts:
        raise Invalid(
            msg("eval_no_samples", "{path} has no samples.", path=samples_path)
            if samples_path
            else msg("eval_no_references", "{path} has no task with a solution.", path=tasks_path)
        )
    with open_results(output, [samples_path or tasks_path, tasks_path]) as results:
        if output and results.resume(samples()):
            done, total = results.tally.samples.total(), counts.total()
            terminal.note(
                msg(
                    "eval_resumed",
                    "{path} has {done} of the {total} results.",
                    path=output,
                    done=done,
                    total=total,
                )
            )
        if unfinished := [task for task in counts if results.tally.samples[task.name] < counts[task]]:
            with backend as opened, terminal.progress_bar() as progress:
                run = _Run(opened, results, options.skips_broken, progress)
                if samples_path:
                    run.check_tasks(unfinished)
                    run.score(samples(), sum(counts[task] for task in counts if not task.fault))
                else:
                    run.score_references(unfinished)
    left_out = [task.name for task in counts if task.fault] if options.skips_broken else None
    _report(results.tally, len(tasks) - len(counts), left_out, ks, output, options.as_json)


@dataclass
class _Run:
    backend: Backend
    results: Results
    skips_broken: bool
    progress: Callable[[Message, int], Callable[..., None]]

    def check_tasks(self, tasks: Sequence[BenchmarkTask]) -> None:
        """Gives each task its limits. An earlier run's stay, so that all its samples have the same."""
        kept = {task: task.limits for task in tasks if task.limits}
        untried = [task for task in tasks if task not in kept or task.layout.learns_from_reference]
        for sample, ended in self._references(untried, are_scored=False):
            given = sample.task.item
            if ended.passed and (
                ended.usage.time_ms > (given.time_limit_ms or math.inf)
                or ended.usage.memory_kb / 1024 > (given.memory_limit_mb or math.inf)
            ):
                terminal.complain(
                    msg(
                        "eval_limits_too_low",
                        "{task}: its own solution exceeds the given limits, with {ms} ms and {mb} MB.",
                        task=sample.task.name,
                        ms=ended.usage.time_ms,
                        mb=math.ceil(ended.usage.memory_kb / 1024),
                    )
                )
        run_probes(untried, self.backend)
        for task, limits in kept.items():
            task.limits = limits
        for task in (broken := [task for task in tasks if task.fault]):
            _name_broken(task)
        if broken and not self.skips_broken:
            raise Invalid(
                msg(
                    "eval_broken",
                    "No sample was run, since these tasks cannot be passed here: {count}. Give them what "
                    "they lack, as with --python, or leave them out with --skip-broken.",
                    count=len(broken),
                )
            )

    def score(self, samples: Iterator[ModelSample], total: int) -> None:
        left = (each for each in self.results.unscored(samples) if not each.task.fault)
        advance = self.progress(msg("eval_running", "Running samples"), total)
        advance(self.results.tally.samples.total())
        with closing(run_samples(left, self.backend)) as batches:
            for sample, ended in chain.from_iterable(batches):
                if ended.verdict in (None, Verdict.JE):
                    raise not_judged(sample, ended)
                self.results.add(sample, ended)
                advance()

    def score_references(self, tasks: Sequence[BenchmarkTask]) -> None:
        firsts = {task: reference_of(task) for task in tasks}  # whichever passed, a result is the first one's
        faulty = [(task, SampleVerdict(None, 0, 0, task.fault)) for task in tasks if task.fault]
        ran = ((sample.task, ended) for sample, ended in self._references(tasks, are_scored=True))
        for task, ended in chain(faulty, ran):
            if task.fault:
                _name_broken(task)
            if (first := firsts[task]) and not (task.fault and self.skips_broken):
                self.results.add(first, ended)

    def _references(
        self, tasks: Sequence[BenchmarkTask], are_scored: bool
    ) -> Iterator[tuple[ModelSample, SampleVerdict]]:
        tasks = [task for task in tasks if not task.fault and task.layout.references()]
        advance = self.progress(
            msg("eval_running_references", "Running the tasks' own solutions"), len(tasks)
        )
        for each in run_references(tasks, self.backend, are_scored):
            yield each
            advance()


def _beside(samples: Path) -> Path:
    stem = re.sub(r"(?i)(\.jsonl?)?(\.gz)?$", "", samples.name, count=1)
    return samples.with_name(f"{stem}.results.jsonl")


def _parse_ks(text: str) -> list[int]:
    if not re.fullmatch(r" *[1-9][0-9]{0,8}( *, *[1-9][0-9]{0,8})* *", text):
        raise Invalid(msg("eval_bad_k", "-k takes positive whole numbers with commas, such as 1,10,100."))
    return sorted(set(map(int, text.split(","))))


def _name_broken(task: BenchmarkTask) -> None:
    assert task.fault
    terminal.complain(about(task.name, task.fault))


def _report(
    tally: Tally,
    missing: int,
    left_out: list[str] | None,
    ks: list[int] | None,
    output: Path | None,
    as_json: bool,
) -> None:
    scores = {k: tally.pass_at(k) for k in ks or _USUAL_KS}
    known = {f"pass@{k}": score for k, score in scores.items() if score is not None}
    counts = {"tasks": len(tally.samples), "samples": tally.samples.total(), "passed": tally.passed.total()}
    if missing:
        terminal.complain(
            msg(
                "eval_tasks_missing",
                "Tasks with no sample, which the scores leave out: {count}",
                count=missing,
            )
        )
    for k in ks or ():
        if scores[k] is None:
            terminal.complain(msg("eval_too_few", "pass@{k} needs at least {k} samples of every task.", k=k))
    if as_json:
        skipped = {} if left_out is None else {"left_out": len(left_out), "left_out_tasks": left_out}
        print(json.dumps({**counts, **skipped, **known, "results": output and str(output)}))
        return
    terminal.say(msg("eval_summary", "{passed} of {samples} samples passed, on {tasks} tasks.", **counts))
    if left_out:
        terminal.say(
            msg("eval_left_out", "Broken tasks, which the scores leave out: {count}", count=len(left_out))
        )
    for name, score in known.items():
        terminal.say(f"{name}: {score:.4f}", "bold")
    if output:
        terminal.note(msg("eval_results_in", "The results are in {path}", path=output))
