"""The parts of a problem, by which changes are made, compared and named.

A part is one setting, one text in one locale, or one case, program or rule of judging. It is named by its
path, such as `("statement", "zh")`.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from app.core.errors import Invalid
from judge.model.messages import Message, msg
from judge.model.problem import Problem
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
MISTAKE = "mistake"
_JUDGING = {
    "questions": msg("part_questions", "the questions"),
    "samples": msg("part_samples", "the samples"),
    "hidden_cases": msg("part_hidden_cases", "the hidden cases"),
    "groups": msg("part_groups", "the scored groups"),
    "rules": msg("part_rules", "how outputs are compared"),
    "languages": msg("part_languages", "the allowed languages"),
    "function": msg("part_function", "the function's signature"),
    "input_file": msg("part_input_file", "the input file"),
    "output_file": msg("part_output_file", "the output file"),
    "deliberate_ties": msg("part_deliberate_ties", "the deliberate ties"),
    "transcripts": msg("part_transcripts", "the sample conversations"),
    "steps": msg("part_steps", "the worked steps"),
    "pool": msg("part_pool", "the counterexamples"),
    "solutions": msg("part_solutions", "the solutions"),
    "checker": msg("part_checker", "the checker"),
    "interactor": msg("part_interactor", "the interactor"),
    "validators": msg("part_validators", "the input validators"),
    "generator": msg("part_generator", "the generator"),
}
_LOCALE_NAMES = {"en": msg("locale_english", "English"), "zh": msg("locale_chinese", "Chinese")}


def settings_of(problem: Problem) -> dict[Part, Any]:
    """The texts and settings that have a value."""
    return {part: value for part, value in _leaves({key: getattr(problem, key) for key in _FIELDS}) if value}


def parts_of(problem: Problem) -> dict[Part, Any]:
    """Every part that has a value. Leeway is left out, since verification finds it again."""
    judging: dict[str, Any] = {field: getattr(problem, field, {}) for field in _JUDGING}
    judging |= {
        "solutions": {each.name: each for each in problem.solutions},
        "pool": [(each.input, each.answer) for each in problem.pool],
        MISTAKE: {each.name: each for each in problem.mistakes},
    }
    for case in problem.cases:
        kind = "samples" if case.sample else "hidden_cases"
        judging[kind][case.name] = case.model_copy(update={"leeway": None})
    return settings_of(problem) | {part: value for part, value in _leaves(judging) if value}


def differing_parts(before: Problem | None, after: Problem) -> set[Part]:
    """A new problem has nothing before it."""
    old, new = parts_of(before) if before else {}, parts_of(after)
    return {part for part in old.keys() | new.keys() if old.get(part) != new.get(part)}


def is_judging(part: Part) -> bool:
    return part[0] not in _FIELDS


def without_mistakes(problem: Problem, names: Collection[str]) -> Problem:
    others = tuple(each for each in problem.mistakes if each.name not in names)
    return problem.model_copy(update={"mistakes": others})


def with_settings(problem: Problem, parts: Mapping[Part, Any]) -> Problem:
    """The problem with these texts and settings in place of all its own."""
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
    parts = settings_of(problem)
    for part, value in _leaves(change):
        if len(part) > 1:
            part = (*part[:-1], part[-1].lower().replace("_", "-"))
        if value is None:
            parts = {each: kept for each, kept in parts.items() if each[: len(part)] != part}
        else:
            parts[part] = tuple(dict.fromkeys(value)) if isinstance(value, list) else value
    changed = with_settings(problem, {part: value for part, value in parts.items() if not _is_blank(value)})
    if not changed.title:
        raise Invalid(msg("last_title", "A problem needs a title in at least one language."))
    if any(len(getattr(changed, field)) > MAX_LOCALES for field in TEXTS):
        raise Invalid(msg("text_locales", "A text may come in at most {most} languages.", most=MAX_LOCALES))
    return changed.model_copy(update={field: as_text(getattr(changed, field)) for field in TEXTS})


def describe_parts(parts: Collection[Part]) -> list[Message]:
    """What a teacher calls these parts, in the order of the fields."""
    order = [*_FIELDS, *_JUDGING, MISTAKE]
    return list(dict.fromkeys(map(_describe, sorted(parts, key=lambda part: (order.index(part[0]), part)))))


def _describe(part: Part) -> Message:
    if part[0] in _JUDGING:
        return _JUDGING[part[0]]
    if part[0] == MISTAKE:
        return msg("part_taught_mistake", "the mistake {name}", name=part[1])
    field, locale = _FIELDS[part[0]], part[-1]
    if len(part) == 1 or locale == UNSTATED:
        return field
    return msg("part_in_locale", "{field} ({locale})", field=field, locale=_LOCALE_NAMES.get(locale, locale))


def _leaves(tree: Mapping[str, Any], path: Part = ()) -> Iterator[tuple[Part, Any]]:
    for key, value in tree.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key), value


def _is_blank(value: object) -> bool:
    return not (value.strip() if isinstance(value, str) else value)
