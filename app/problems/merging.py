"""Lays an upload over a problem's live version. It replaces all that judges, and keeps what it omits."""

from dataclasses import replace
from typing import NamedTuple

from app.problems.editing import (
    Part,
    describe_parts,
    edited_parts,
    is_judging,
    mistake_part,
    parts_of,
    taught_mistakes,
    with_parts,
)
from app.problems.previews import public_images
from judge.model.blobs import Blob
from judge.model.messages import msg
from judge.model.problem import Problem
from judge.packages import Imported
from judge.packages.limits import DEFAULT_OUTPUT_LIMIT_MB
from judge.packages.locales import UNSTATED
from judge.packages.markdown import shown_images

# What a reader says of a field that it found no value for, which is untrue once the live value is kept.
_REMARKS_ON_DEFAULTS = {
    "statement": (
        "plain_no_statement",
        "package_lacks_statement",
        "json_lacks_statement",
        "export_lacks_statement",
    ),
    "time_limit_ms": ("time_limit_origin", "time_limit_json_default", "time_limit_by_rule"),
    "memory_limit_mb": ("memory_limit_default",),
}


class Merged(NamedTuple):
    imported: Imported
    undone: set[Part]  # the server's edits that the upload would change
    edits: set[Part]  # those of which it says nothing, and which stay the server's


def merge(imported: Imported, live: Problem, edits: set[Part]) -> Merged:
    """`edits` are the parts that were changed on the server since an upload last stated them."""
    given = imported.problem
    stated = {part: value for part, value in parts_of(given).items() if part[0] not in imported.defaulted}
    kept = {
        part: value
        for part, value in parts_of(live).items()
        if part not in stated and (part in edits or not _is_restated(part, stated))
    }
    if given.limit_rule and live.limit_rule:
        del kept["time_limit_ms",]  # nobody chose it: it follows the cases by the same rule as before
    if given.output_limit_mb > max(live.output_limit_mb, DEFAULT_OUTPUT_LIMIT_MB):
        kept.pop(("output_limit_mb",), None)  # the new answers need more
        stated["output_limit_mb",] = given.output_limit_mb
    problem = with_parts(given, kept | stated)
    if ("time_limit_ms",) in kept:
        problem = problem.model_copy(update={"limit_rule": live.limit_rule})
    problem = problem.model_copy(update={"images": _images_still_shown(problem, live) | given.images})
    taught, uploaded = taught_mistakes(live, edits), {each.name: each for each in given.mistakes}
    omitted = {mistake_part(name): each for name, each in taught.items() if name not in uploaded}
    replaced = {mistake_part(name) for name, each in taught.items() if uploaded.get(name, each) != each}
    problem = problem.model_copy(update={"mistakes": (*given.mistakes, *omitted.values())})
    kept |= omitted

    untrue = {code for part in kept for code in _REMARKS_ON_DEFAULTS.get(part[0], ())}
    notes = [note for note in imported.notes if note.code not in untrue]
    warnings = [warning for warning in imported.warnings if warning.code not in untrue]
    if kept:
        notes.append(
            msg("upload_kept", "kept, as the upload does not state them: {parts}", parts=describe_parts(kept))
        )
    if undone := (edits & edited_parts(live, problem)) | replaced:
        warnings.append(
            msg("upload_overwrites", "this undoes edits of: {parts}", parts=describe_parts(undone))
        )
    merged = replace(imported, problem=problem, notes=notes, warnings=warnings)
    remaining = {part for part in edits - stated.keys() - replaced if not is_judging(part)}
    return Merged(merged, undone, remaining)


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
    names = (shown_images([merged.editorial]).names - public) | (public & public_images(live))
    return {name: image for name, image in live.images.items() if name in names}
