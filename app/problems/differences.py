"""Says in plain words how one version of a problem differs from another."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from app.problems.editing import describe_parts, differing_parts, parts_of
from judge.model.messages import Message, msg
from judge.model.problem import Case, Comparison, Problem, Reveal

_UNITS = {"time_limit_ms": "ms", "memory_limit_mb": "MB", "output_limit_mb": "MB", "source_limit_kb": "KiB"}
_REVEALS = {
    Reveal.ALWAYS: msg("reveal_always", "always"),
    Reveal.SOLVED: msg("reveal_solved", "after solving"),
    Reveal.NEVER: msg("reveal_never", "never"),
}


def describe_differences(old: Problem, new: Problem) -> list[Message]:
    """Sentences for a teacher. There are none if only the cases' names differ."""
    before, after = parts_of(old), parts_of(new)
    parts = {part for part in differing_parts(old, new) if part[0] not in ("samples", "hidden_cases")}
    sentences = []
    for (field, was), (_, now) in zip(_in_words(old), _in_words(new), strict=True):
        if was and now and was != now:
            parts.discard((field,))
            named = describe_parts([(field,)])
            sentences.append(
                msg("changed_value", "Changed {part} from “{was}” to “{now}”.", part=named, was=was, now=now)
            )
    sentences += filter(None, (_count_cases(old, new, sample) for sample in (True, False)))
    if removed := describe_parts(parts - after.keys()):
        sentences.append(msg("parts_removed", "Removed {parts}.", parts=removed))
    if added := describe_parts(parts - before.keys()):
        sentences.append(msg("parts_added", "Added {parts}.", parts=added))
    if changed := describe_parts(parts & before.keys() & after.keys()):
        sentences.append(msg("parts_changed", "Changed {parts}.", parts=changed))
    if old.images != new.images:
        sentences.append(msg("images_changed", "Changed the images."))
    if old.questions != new.questions:
        sentences.append(msg("quiz_regraded", "The answers that were given are graded again."))
    elif not new.questions and old.judging_fingerprint() != new.judging_fingerprint():
        sentences.append(msg("judging_changed", "A program may now get another verdict or score."))
    return sentences


def _in_words(problem: Problem) -> Iterator[tuple[str, Any]]:
    """The fields whose values are short enough to quote."""
    for field, unit in _UNITS.items():
        yield field, (limit := getattr(problem, field)) and f"{limit} {unit}"
    yield "input_file", problem.input_file or msg("standard_input", "standard input")
    yield "output_file", problem.output_file or msg("standard_output", "standard output")
    yield "reveal", _REVEALS[problem.reveal]
    yield "languages", list(problem.languages) or msg("every_language", "all")
    yield "rules", _describe_comparison(problem.comparison)


def _describe_comparison(comparison: Comparison | None) -> list[Message]:
    if comparison is None:
        return [msg("compared_by_program", "by the problem's own program")]
    words = [
        msg("compared_exactly", "with every space")
        if comparison.space_sensitive
        else msg("compared_by_word", "word by word")
    ]
    if not comparison.case_sensitive:
        words.append(msg("compared_without_case", "ignoring case"))
    if (error := comparison.absolute_tolerance) is not None:
        words.append(msg("compared_absolutely", "absolute error up to {error:g}", error=error))
    if (error := comparison.relative_tolerance) is not None:
        words.append(msg("compared_relatively", "relative error up to {error:g}", error=error))
    return words


def _count_cases(old: Problem, new: Problem, sample: bool) -> Message | None:
    """How the samples differ, or the hidden cases. A case is known by its input."""

    def content(case: Case) -> str:
        return case.model_dump_json(exclude={"name", "leeway"})

    before, after = ([case for case in each.cases if case.sample == sample] for each in (old, new))
    same = (Counter(map(content, before)) & Counter(map(content, after))).total()
    shared = (Counter(case.input for case in before) & Counter(case.input for case in after)).total()
    if same == len(before) == len(after):
        return None
    return msg(
        "cases_changed",
        "Changed {part}: {added} added, {removed} removed, {altered} altered, {count} in all.",
        part=describe_parts([("samples" if sample else "hidden_cases",)]),
        added=len(after) - shared,
        removed=len(before) - shared,
        altered=shared - same,
        count=len(after),
    )
