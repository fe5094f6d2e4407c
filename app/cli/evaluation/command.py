"""The command itself: checks both files whole, resumes, runs what is left, and reports."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, closing
from itertools import takewhile
from pathlib import Path

from app.cli import terminal
from app.cli.evaluation.files import ModelSample, read_samples, read_tasks
from app.cli.evaluation.results import Results, open_results
from app.cli.evaluation.running import Backend, run_samples
from app.cli.evaluation.scores import Tally
from app.core.errors import Invalid
from judge.model.messages import msg
from judge.model.results import Verdict

_USUAL_KS = (1, 10, 100)


def evaluate_samples(
    samples_path: Path,
    tasks_path: Path,
    output: Path | None,
    ks: str | None,
    limits: Mapping[str, int | None],
    as_json: bool,
    backend: AbstractContextManager[Backend],
) -> None:
    wanted = _parse_ks(ks) if ks is not None else None
    if samples_path.exists() and not samples_path.is_file():
        raise Invalid(
            msg("eval_not_a_file", "{path} must be a file, since it is read twice.", path=samples_path)
        )
    tasks = read_tasks(tasks_path, {name: value for name, value in limits.items() if value})
    if not (total := sum(1 for _ in read_samples(samples_path, tasks))):
        raise Invalid(msg("eval_no_samples", "{path} has no samples.", path=samples_path))
    stem = re.sub(r"(?i)(\.jsonl?)?(\.gz)?$", "", samples_path.name, count=1)
    output = output or samples_path.with_name(f"{stem}.results.jsonl")
    tally, samples = Tally(), read_samples(samples_path, tasks)
    with open_results(output, [samples_path, tasks_path]) as results:
        for sample, passed in results.earlier(samples):
            tally.count(sample.task_id, passed)
        if done := tally.samples.total():
            terminal.note(
                msg(
                    "eval_resumed",
                    "{path} has {done} of the {total} results.",
                    path=output,
                    done=done,
                    total=total,
                )
            )
        if done < total:
            with backend as opened:
                _run(samples, total - done, opened, results, tally)
    _report(tally, len(tasks), wanted, output, as_json)


def _parse_ks(text: str) -> list[int]:
    if not re.fullmatch(r" *[1-9][0-9]{0,8}( *, *[1-9][0-9]{0,8})* *", text):
        raise Invalid(msg("eval_bad_k", "-k takes positive whole numbers with commas, such as 1,10,100."))
    return sorted(set(map(int, text.split(","))))


def _run(
    samples: Iterator[ModelSample], count: int, backend: Backend, results: Results, tally: Tally
) -> None:
    """Stops at a sample that could not be judged. Counting it as failed would make the score wrong."""
    with terminal.progress_bar() as progress, closing(run_samples(samples, backend)) as batches:
        advance = progress(msg("eval_running", "Running samples"), count)
        for batch in batches:
            judged = list(takewhile(lambda each: each[1].verdict not in (None, Verdict.JE), batch))
            results.add(judged)
            for sample, ended in judged:
                tally.count(sample.task_id, ended.verdict is Verdict.AC)
            advance(len(judged))
            for sample, ended in batch[len(judged) :]:
                raise sample.where.refusal(
                    msg(
                        "eval_not_judged",
                        "This sample of {task!r} could not be judged, "
                        "and the same command resumes from it. {cause}",
                        task=str(sample.task_id),
                        cause=ended.detail,
                    )
                )


def _report(tally: Tally, tasks: int, ks: list[int] | None, output: Path, as_json: bool) -> None:
    scores = {k: tally.pass_at(k) for k in ks or _USUAL_KS}
    known = {f"pass@{k}": score for k, score in scores.items() if score is not None}
    counts = {"tasks": len(tally.samples), "samples": tally.samples.total(), "passed": tally.passed.total()}
    if missing := tasks - len(tally.samples):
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
        print(json.dumps({**counts, **known, "results": str(output)}))
        return
    summary = msg(
        "eval_summary",
        "{passed} of {samples} samples passed, on {tasks} tasks. The results are in {path}",
        **counts,
        path=output,
    )
    terminal.say(summary)
    for name, score in known.items():
        terminal.say(f"{name}: {score:.4f}", "bold")
