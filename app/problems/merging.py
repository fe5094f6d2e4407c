"""Lays an upload over a problem's live version.

A package or JSON replaces all that judges, and a plain zip only the cases and reference that it holds.
The texts and settings that an upload does not state stay as they are.
"""

import posixpath
from collections import defaultdict
from dataclasses import replace

from app.problems.editing import Part, describe_parts, differing_parts, is_judging, settings_of, with_settings
from app.problems.previews import public_images
from judge.model.blobs import Blob
from judge.model.messages import msg
from judge.model.problem import Case, Problem, ProblemError
from judge.packages import Imported
from judge.packages.limits import DEFAULT_OUTPUT_LIMIT_MB
from judge.packages.locales import UNSTATED
from judge.packages.markdown import shown_images

# What a reader says of a field that it found no value for, which is untrue once the live value is kept.
_REMARKS_ON_DEFAULTS = {
    "statement": (
        "plain_no_statement",
        "package_lacks_statement",
        "problem_lacks_statement",
    ),
    "time_limit_ms": ("time_limit_origin", "time_limit_json_default", "time_limit_by_rule"),
    "memory_limit_mb": ("memory_limit_default",),
    "samples": ("plain_samples",),
    "hidden_cases": ("all_cases_public",),
}


def merge(imported: Imported, live: Problem, edits: set[Part]) -> tuple[Imported, set[Part]]:
    """The upload with what stays of the live version, and those of the server's `edits` that it leaves."""
    given, is_whole = imported.problem, imported.format != "plain"
    stated = {part: value for part, value in settings_of(given).items() if part[0] not in imported.defaulted}
    kept = {
        part: value
        for part, value in settings_of(live).items()
        if part not in stated and (part in edits or not _is_restated(part, stated))
    }
    if given.limit_rule and live.limit_rule:
        del kept["time_limit_ms",]  # nobody chose it, so it is derived again
    if given.output_limit_mb > max(live.output_limit_mb, DEFAULT_OUTPUT_LIMIT_MB):
        kept.pop(("output_limit_mb",), None)  # the new answers need more
        stated["output_limit_mb",] = given.output_limit_mb
    problem = with_settings(given if is_whole else _with_cases_of(given, live), kept | stated)
    problem = problem.model_copy(update={"images": _images_still_shown(problem, live) | given.images})

    changed = differing_parts(live, problem)
    staying = kept.keys() | {part for part in differing_parts(given, problem) - changed if is_judging(part)}
    untrue = {code for part in staying for code in _REMARKS_ON_DEFAULTS.get(part[0], ())}
    notes = [note for note in imported.notes if note.code not in untrue]
    if parts := describe_parts(staying):
        notes.append(msg("upload_kept", "kept, as the upload does not state them: {parts}", parts=parts))
    warnings = [warning for warning in imported.warnings if warning.code not in untrue]
    left = {part for part in edits - stated.keys() - changed if not (is_whole and is_judging(part))}
    return replace(imported, problem=problem, notes=notes, warnings=warnings), left


def _with_cases_of(given: Problem, live: Problem) -> Problem:
    """The live version with a plain zip's samples, hidden cases and reference, of those that it has."""
    samples = [case for case in given.cases if case.sample]
    hidden = [case for case in given.cases if not case.sample]
    old_samples = [case for case in live.cases if case.sample]
    old_hidden = [case for case in live.cases if not case.sample]
    if not samples:
        # A zip of all the cases has the samples among them, under names that do not say so.
        public = {case.input for case in old_samples} - {case.input for case in old_hidden}
        answers = {case.input: case.answer for case in hidden}
        samples = [
            case.model_copy(update={"answer": answers.get(case.input, case.answer)}) for case in old_samples
        ]
        hidden = [case for case in hidden if case.input not in public] or hidden
    groups = given.groups or live.groups
    if hidden and not given.groups:
        hidden = _replacing(old_hidden, hidden)
    cases = (*_replacing(old_samples, samples), *(hidden or old_hidden))
    if groups and {case.group for case in cases if not case.sample} != {group.name for group in groups}:
        raise ProblemError(
            msg(
                "cases_lack_groups",
                "This problem is scored in groups, and these cases do not say which is whose. "
                "Put each in a folder named for its group: {groups}.",
                groups=[group.name for group in groups],
            )
        )
    tied = {case.input for case in live.cases if case.name in live.deliberate_ties}
    secret = {case.input for case in cases if not case.sample}
    inputs = {(case.name, case.input) for case in cases}
    replaced = {case.name for case in old_samples if (case.name, case.input) not in inputs}
    return live.model_copy(
        update={
            "cases": cases,
            "groups": groups,
            "input_file": given.input_file or live.input_file,
            "output_file": given.output_file or live.output_file,
            "deliberate_ties": tuple(case.name for case in cases if case.input in tied),
            "solutions": given.solutions or live.solutions,
            "steps": () if given.solutions else live.steps,  # they name parts of the reference
            "pool": tuple(each for each in live.pool if each.as_case().input not in secret),  # it is public
            "transcripts": tuple(each for each in live.transcripts if each.name not in replaced),
        }
    )


def _replacing(old: list[Case], new: list[Case]) -> list[Case]:
    """The new cases, each in the group and under the rules of the old one with its folder, input or name.

    An input that several groups shared is again in all of them.
    """
    if {(case.input, case.answer) for case in new} == {(case.input, case.answer) for case in old}:
        return old
    by_name = {case.name: case for case in old}
    by_folder = {f"secret/{case.group}": case for case in reversed(old) if case.group}
    by_input = defaultdict[Blob, dict[str | None, Case]](dict)
    for case in old:
        by_input[case.input][case.group] = case

    cases: dict[object, Case] = {}
    for case in new:
        alike, neighbour = by_input[case.input], by_folder.get(posixpath.dirname(case.name))
        if len(alike) > 1 and not neighbour:
            for group, same in alike.items():
                name = f"secret/{group}/{posixpath.basename(case.name)}"
                cases.setdefault((case.input, group), _modelled_on(same, case, name))
        else:
            model = neighbour or next(iter(alike.values()), by_name.get(case.name, case))
            cases[case.name] = _modelled_on(alike.get(model.group, model), case, case.name)
    return list(cases.values())


def _modelled_on(old: Case, new: Case, name: str) -> Case:
    """A case that has not changed also keeps its explanation and leeway."""
    kept = old if (old.input, old.answer) == (new.input, new.answer) else new
    return kept.model_copy(update={"name": name, "group": old.group, "rules": old.rules})


def _is_restated(part: Part, stated: dict[Part, object]) -> bool:
    """Whether the upload has this text too, and one of the two names no locale.

    Kept side by side, the older would still be what some readers get.
    """
    locales = {each[-1] for each in stated if each[:-1] == part[:-1]}
    return len(part) > 1 and bool(locales) and (part[-1] == UNSTATED or locales == {UNSTATED})


def _images_still_shown(merged: Problem, live: Problem) -> dict[str, Blob]:
    """The live images that the merged texts show. One that only the editorial showed does not turn public."""
    if not live.images:
        return {}
    public = public_images(merged)
    secret = [merged.editorial, *(question.explanation for question in merged.questions)]
    names = (shown_images(secret).names - public) | (public & public_images(live))
    return {name: image for name, image in live.images.items() if name in names}
