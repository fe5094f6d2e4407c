"""The parts of a problem that can be edited on the server, and how an upload combines with them.

A part is one setting, or one text in one locale. It is named by its path, such as `("statement", "zh")`.
A known mistake that was added on the server is a part too, though `parts_of` gives none.
So is each case, program and rule of judging. An upload always states those, if only by lacking them.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from app.core.errors import Invalid
from judge.model.messages import Message, msg
from judge.model.problem import Mistake, Problem
from judge.packages.limits import MAX_LOCALES
from judge.packages.locales import UNSTATED, as_text

Part = tuple[str, ...]

LIMITS = "time_limit_ms", "memory_limit_mb", "output_limit_mb"
TEXTS = "title", "statement", "editorial", "pitfalls", "starter"

_FIELDS = {
    "title": msg("part_title", "the title"),
    "statement": msg("part_statement", "the statement"),
    "editorial": msg("part_editorial", "the editorial"),
    "pitfalls": msg("part_pitfalls", "the pitfalls"),
    "starter": msg("part_starter", "the starter code"),
    "starters": msg("part_starters", "the starter code in other languages"),
    "tags": msg("part_tags", "the tags"),
    "difficulty": msg("part_difficulty", "the difficulty"),
    "credit": msg("part_credit", "the credit"),
    "reveal": msg("part_reveal", "when to reveal the solution"),
    "time_limit_ms": msg("part_time_limit", "the time limit"),
    "memory_limit_mb": msg("part_memory_limit", "the memory limit"),
    "output_limit_mb": msg("part_output_limit", "the output limit"),
    "source_limit_kb": msg("part_source_limit", "the source size limit"),
}
_MISTAKES = "mistakes"  # those that were taught, which outlive an upload that lacks them
_ANY_MISTAKE = "mistake"
_JUDGING = {
    "samples": msg("part_samples", "the samples"),
    "hidden_cases": msg("part_hidden_cases", "the hidden cases"),
    "groups": msg("part_groups", "the scored groups"),
    "rules": msg("part_rules", "how outputs are compared"),
    "languages": msg("part_languages", "the allowed languages"),
    "function": msg("part_function", "the function's signature"),
    "deliberate_ties": msg("part_deliberate_ties", "the deliberate ties"),
    "transcripts": msg("part_transcripts", "the sample conversations"),
    "pool": msg("part_pool", "the counterexamples"),
    "solutions": msg("part_solutions", "the solutions"),
    "checker": msg("part_checker", "the checker"),
    "interactor": msg("part_interactor", "the interactor"),
    "validators": msg("part_validators", "the input validators"),
    "generator": msg("part_generator", "the generator"),
}
_LOCALE_NAMES = {"en": msg("locale_english", "English"), "zh": msg("locale_chinese", "Chinese")}


def parts_of(problem: Problem) -> dict[Part, Any]:
    """The value of each part that has one."""
    given = {field: getattr(problem, field) for field in _FIELDS}
    return {part: value for part, value in _leaves(given) if value}


def changed_parts(before: Problem, after: Problem) -> set[Part]:
    """The texts and settings that differ."""
    return _differing(parts_of(before), parts_of(after))


def edited_parts(before: Problem | None, after: Problem) -> set[Part]:
    """Every part that differs, with the cases and programs. A new problem has nothing before it."""
    old = parts_of(before) | _judging_parts(before) if before else {}
    return _differing(old, parts_of(after) | _judging_parts(after))


def is_judging(part: Part) -> bool:
    return part[0] in _JUDGING or part[0] == _ANY_MISTAKE


def mistake_part(name: str) -> Part:
    return _MISTAKES, name


def taught_mistakes(problem: Problem, edits: Collection[Part]) -> dict[str, Mistake]:
    """The known mistakes that were added on the server, by name."""
    return {each.name: each for each in problem.mistakes if mistake_part(each.name) in edits}


def with_parts(problem: Problem, parts: Mapping[Part, Any]) -> Problem:
    """The problem with these parts in place of all its own."""
    fields: dict[str, Any] = {field: {} for field in (*TEXTS, "starters")}
    for (*path, last), value in sorted(parts.items()):
        holder = fields
        for key in path:
            holder = holder.setdefault(key, {})
        holder[last] = value
    defaults = {field: Problem.model_fields[field].default for field in _FIELDS} | {"time_limit_ms": None}
    return problem.model_copy(update=defaults | fields)


def apply_change(problem: Problem, change: Mapping[str, Any]) -> Problem:
    """The problem with a change's values. An empty one removes its part, and null a text in every locale."""
    parts = parts_of(problem)
    for part, value in _leaves(change):
        if len(part) > 1:
            part = (*part[:-1], part[-1].lower().replace("_", "-"))
        if value is None:
            parts = {each: kept for each, kept in parts.items() if each[: len(part)] != part}
        else:
            parts[part] = tuple(dict.fromkeys(value)) if isinstance(value, list) else value
    changed = with_parts(problem, {part: value for part, value in parts.items() if not _is_blank(value)})
    if not changed.title:
        raise Invalid(msg("last_title", "A problem needs a title in at least one language."))
    if any(len(getattr(changed, field)) > MAX_LOCALES for field in TEXTS):
        raise Invalid(msg("text_locales", "A text may come in at most {most} languages.", most=MAX_LOCALES))
    updates: dict[str, Any] = {field: as_text(getattr(changed, field)) for field in TEXTS}
    if changed.time_limit_ms != problem.time_limit_ms:
        updates["limit_rule"] = None
    return changed.model_copy(update=updates)


def describe_parts(parts: Collection[Part]) -> list[Message]:
    """What a teacher calls these parts, in the order of the fields."""
    order = [*_FIELDS, *_JUDGING, _ANY_MISTAKE, _MISTAKES]
    return list(dict.fromkeys(map(_describe, sorted(parts, key=lambda part: (order.index(part[0]), part)))))


def _describe(part: Part) -> Message:
    if part[0] in _JUDGING:
        return _JUDGING[part[0]]
    if part[0] in (_MISTAKES, _ANY_MISTAKE):
        return msg("part_taught_mistake", "the mistake {name}", name=part[1])
    field, locale = _FIELDS[part[0]], part[-1]
    if len(part) == 1 or locale == UNSTATED:
        return field
    return msg("part_in_locale", "{field} ({locale})", field=field, locale=_LOCALE_NAMES.get(locale, locale))


def _judging_parts(problem: Problem) -> dict[Part, Any]:
    """The cases, programs and rules. Leeway is left out, since verification finds it again."""
    by_name: dict[str, Any] = {
        "samples": {},
        "hidden_cases": {},
        "solutions": {each.name: each for each in problem.solutions},
        _ANY_MISTAKE: {each.name: each for each in problem.mistakes},
    }
    for case in problem.cases:
        by_name["samples" if case.sample else "hidden_cases"][case.name] = case.model_copy(
            update={"leeway": None}
        )
    whole = {field: getattr(problem, field) for field in _JUDGING if field not in by_name}
    whole["pool"] = [(each.input, each.answer) for each in problem.pool]
    return {part: value for part, value in _leaves(whole | by_name) if value}


def _differing(old: Mapping[Part, Any], new: Mapping[Part, Any]) -> set[Part]:
    return {part for part in old.keys() | new.keys() if old.get(part) != new.get(part)}


def _leaves(tree: Mapping[str, Any], path: Part = ()) -> Iterator[tuple[Part, Any]]:
    for key, value in tree.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key), value


def _is_blank(value: object) -> bool:
    return not (value.strip() if isinstance(value, str) else value)
