"""How a package scores its cases, as Groups. What a Group cannot express exactly is refused."""

import math
import re
from dataclasses import dataclass, replace
from typing import Literal

from judge.model.messages import Message, msg
from judge.model.problem import Group, ProblemError
from judge.packages.icpc.data import SCORING_IN_2025, DataFolder
from judge.packages.icpc.manifest import Manifest, words
from judge.packages.package import Package
from judge.packages.rules import check_group_count

SCORED_SAMPLES = "samples"  # the group of the samples that earn points

_LENIENT_VERDICTS = {"always_accept", "accept_if_any_accepted"}
_AGGREGATES = {"sum", "avg", "min", "max"}
_GRADER_FLAGS = {*_LENIENT_VERDICTS, *_AGGREGATES, "worst_error", "first_error", "ignore_sample"}


@dataclass(frozen=True)
class Scored:
    """A Group, and the names of its cases."""

    name: str
    points: float
    rule: Literal["all", "share"]
    cases: tuple[str, ...]
    requires: tuple[str, ...] = ()

    def group(self, names: dict[str, str]) -> Group:
        requires = tuple(names.get(name, name) for name in self.requires)
        return Group(
            name=names.get(self.name, self.name), points=self.points, rule=self.rule, requires=requires
        )


def read_scoring(package: Package, manifest: Manifest, data: DataFolder) -> list[Scored]:
    secret = data.child("secret")
    if not manifest.scored:
        _check_pass_fail(package, data)
        return []
    if secret is None:
        return []
    groups = _legacy_root(data, secret) if manifest.legacy else _current(package, data, secret)
    check_group_count(len(groups))
    if groups and not sum(group.points for group in groups):
        raise ProblemError(msg("no_points", "{file}: no case earns any points", file=secret.origin))
    if any(group.name == "sample" for group in groups):
        raise ProblemError(
            msg("group_folder_named_sample", "data/secret/sample: a group must not be named sample")
        )
    if [(group.name, group.rule, group.requires) for group in groups] == [("secret", "share", ())]:
        return []  # how a problem without groups is scored anyway
    return groups


def _scored(folder: DataFolder, points: float, rule: Literal["all", "share"]) -> Scored:
    cases = tuple(case.name for case in folder.all_cases())
    name = re.sub("^sample", SCORED_SAMPLES, folder.name).removeprefix("secret/")
    return Scored(name, points, rule, cases)


def _unsupported(folder: DataFolder, what: Message) -> ProblemError:
    return ProblemError(
        msg(
            "scoring_unsupported",
            "{file}: the scoring of data/{folder} is not supported: {what}",
            file=folder.origin,
            folder=folder.name,
            what=what,
        )
    )


def _check_pass_fail(package: Package, folder: DataFolder) -> None:
    for child in folder.folders:
        _check_pass_fail(package, child)
    forgiving = _LENIENT_VERDICTS | ({"ignore_sample"} if folder.child("sample") else set())
    if flags := forgiving.intersection(words(folder.settings.grader_flags)):
        raise _unsupported(folder, msg("scoring_forgives", "{flag} in a pass-fail problem", flag=min(flags)))
    if folder.settings.max_score is not None:
        package.warnings.append(
            msg(
                "max_score_ignored",
                "{file}: max_score is ignored without `type: scoring` in problem.yaml",
                file=folder.origin,
            )
        )


def _current(package: Package, data: DataFolder, secret: DataFolder) -> list[Scored]:
    _refuse_scores_outside_secret(data)
    total = _max_score(secret)
    total = 100 if total is None else total
    aggregation = secret.settings.score_aggregation or "sum"
    folders = [folder for folder in secret.folders if folder.has_settings]
    check_group_count(len(folders))
    for folder in secret.folders:
        _refuse_nested_scores(folder)
    common = _required(secret, [])
    if aggregation == "pass-fail" or not folders:
        return [replace(_scored(secret, total, "share" if aggregation == "sum" else "all"), requires=common)]
    if aggregation == "min":
        raise _unsupported(secret, msg("scoring_min_of_groups", "score_aggregation: min over groups"))
    grouped = {case.name for folder in folders for case in folder.all_cases()}
    if loose := next((case for case in secret.all_cases() if case.name not in grouped), None):
        raise ProblemError(
            msg(
                "case_in_no_group",
                "{file}: in no group, though data/secret has groups (with test_group.yaml)",
                file=loose.input,
            )
        )

    scores = [_max_score(folder) for folder in folders]
    spare = max(0, total - sum(score or 0 for score in scores)) / max(1, scores.count(None))
    groups: list[Scored] = []
    for folder, score in zip(folders, scores, strict=True):
        if score is None:
            package.warnings.append(
                msg(
                    "max_score_missing",
                    "{file}: no max_score, so the group gets {points} points",
                    file=folder.origin,
                    points=f"{spare:g}",
                )
            )
        shared = folder.settings.score_aggregation == "sum"
        group = _scored(folder, spare if score is None else score, "share" if shared else "all")
        groups.append(replace(group, requires=tuple(dict.fromkeys(common + _required(folder, groups)))))
    if not math.isclose(points := sum(group.points for group in groups), total):
        package.warnings.append(
            msg(
                "points_scaled",
                "data/secret: the groups make {points} points, not {total}; scaled to 100",
                points=f"{points:g}",
                total=f"{total:g}",
            )
        )
    return groups


def _refuse_scores_outside_secret(data: DataFolder) -> None:
    for folder in filter(None, (data, data.child("sample"))):
        keys = [key for key in sorted(SCORING_IN_2025) if getattr(folder.settings, key)]
        # Samples earn nothing however they are added up.
        if keys and (folder is data or keys != ["score_aggregation"]):
            raise _unsupported(
                folder, msg("scoring_outside_secret", "{key} outside data/secret", key=keys[0])
            )


def _refuse_nested_scores(group: DataFolder) -> None:
    for folder in group.folders:
        if folder.settings.model_fields_set & SCORING_IN_2025:
            raise _unsupported(folder, msg("scoring_nested", "a group within a group"))
        _refuse_nested_scores(folder)


def _max_score(folder: DataFolder) -> float | None:
    score = folder.settings.max_score
    if score == "unbounded":
        raise _unsupported(
            folder, msg("scoring_unbounded", "max_score: unbounded needs a checker that gives partial scores")
        )
    if score is not None and not 0 <= score <= 1e15:
        raise ProblemError(
            msg(
                "max_score_out_of_range", "{file}: max_score must not be negative or huge", file=folder.origin
            )
        )
    return score


def _required(folder: DataFolder, earlier: list[Scored]) -> tuple[str, ...]:
    """A group that is not run has not passed, so what it requires is required too."""
    known = {"sample": ()} | {group.name: group.requires for group in earlier}
    needed = set[str]()
    for given in words(folder.settings.require_pass):
        name = given.removeprefix("secret/")
        if name not in known:
            raise ProblemError(
                msg(
                    "required_group_unknown",
                    "{file}: require_pass: {name} is not sample or an earlier group",
                    file=folder.origin,
                    name=given,
                )
            )
        needed.update((name, *known[name]))
    return tuple(name for name in known if name in needed)


def _legacy_root(data: DataFolder, secret: DataFolder) -> list[Scored]:
    groups, sample = _legacy(secret), data.child("sample")
    if sample is None or not any(sample.all_cases()):
        return groups
    if data.settings.on_reject == "break" and "always_accept" not in words(sample.settings.grader_flags):
        groups = [replace(group, requires=("sample", *group.requires)) for group in groups]
    if "ignore_sample" in words(data.settings.grader_flags):
        return groups
    if _aggregate(data) == "min":
        raise _unsupported(
            data, msg("scoring_min_with_samples", "the minimum over the samples and the secret cases")
        )
    if not any(case.settings.accept_score for case in sample.all_cases()):
        return groups
    if _aggregate(data) == "max":
        raise _unsupported(data, msg("scoring_max", "grader_flags: max"))
    return _legacy(sample) + groups


def _legacy(folder: DataFolder) -> list[Scored]:
    settings, aggregate = folder.settings, _aggregate(folder)
    folders = [child for child in folder.folders if any(child.all_cases())]
    count = len(folder.cases) + len(folders)
    if not count:
        return []
    if folder.cases and settings.reject_score:
        raise _unsupported(folder, msg("scoring_reject_score", "reject_score is not 0"))
    if aggregate == "max" and count > 1:
        raise _unsupported(folder, msg("scoring_max", "grader_flags: max"))
    parts = [_legacy(child) for child in folders]
    below = [group for part in parts for group in part]
    check_group_count(len(below))
    if aggregate == "min" and count > 1:
        if any(len(part) > 1 or part[0].rule != "all" for part in parts):
            raise _unsupported(
                folder, msg("scoring_min_of_partial", "the minimum over groups that give partial scores")
            )
        scores = [group.points for group in below] + [settings.accept_score for _ in folder.cases]
        return [_scored(folder, min(scores), "all")]

    if settings.on_reject == "break" and count > 1:
        if folder.cases or aggregate == "avg" or any(map(_forgives, folders)):
            raise _unsupported(
                folder,
                msg(
                    "scoring_until_failure",
                    "points up to the first failure; set `on_reject: continue` or `grader_flags: min`",
                ),
            )
        below = _each_needing_the_earlier(parts)
    if folder.cases:
        own = replace(folder, folders=[])
        below.insert(0, _scored(own, settings.accept_score * len(own.cases), "share" if count > 1 else "all"))
    return [replace(group, points=group.points / count) for group in below] if aggregate == "avg" else below


def _aggregate(folder: DataFolder) -> str:
    flags = words(folder.settings.grader_flags)
    if unknown := set(flags) - _GRADER_FLAGS:
        raise ProblemError(
            msg(
                "grader_flag_unknown",
                "{file}: grader_flags: {flag} is unknown",
                file=folder.origin,
                flag=min(unknown),
            )
        )
    return next((flag for flag in reversed(flags) if flag in _AGGREGATES), "sum")


def _forgives(folder: DataFolder) -> bool:
    """Whether the folder can count as accepted although a case in it failed."""
    lenient = _LENIENT_VERDICTS.intersection(words(folder.settings.grader_flags))
    return bool(lenient) or any(map(_forgives, folder.folders))


def _each_needing_the_earlier(parts: list[list[Scored]]) -> list[Scored]:
    groups: list[Scored] = []
    for part in parts:
        earlier = tuple(group.name for group in groups)
        groups += [replace(group, requires=earlier + group.requires) for group in part]
    return groups
