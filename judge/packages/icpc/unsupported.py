"""What problem.yaml or a package's folders may ask for, and we cannot judge. Each is refused by its name."""

from judge.model.messages import Message, msg
from judge.model.problem import TOOL_MEMORY_LIMIT_MB, TOOL_TIME_LIMIT_S, ProblemError
from judge.packages.icpc.manifest import MANIFEST, Manifest, words
from judge.packages.package import Package, prefix_errors

CASE_FILES = msg(
    "kind_case_files",
    "files for a case, other than one that has the same name in every case and stands for an empty .in,",
)
GRADERS = msg("kind_graders", "custom graders")
STATIC_VALIDATORS = msg("kind_static_validators", "static validators")

_KINDS = {
    "multi-pass": msg("kind_multi_pass", "multi-pass problems"),
    "submit-answer": msg("kind_submit_answer", "submit-answer problems"),
    "score": msg("kind_scoring_checkers", "checkers that give partial scores"),
}
_FOLDERS = {
    "include": msg("kind_templates", "code templates (files included with each submission)"),
    "graders": GRADERS,
    "static_validator": STATIC_VALIDATORS,
    "static_validators": STATIC_VALIDATORS,
}
_MOVED_FROM_GRADING = ("on_reject", "accept_score", "reject_score", "range", "grader_flags")


def unsupported(name: str, kind: Message) -> ProblemError:
    """The refusal of the file, folder or key `name`, which asks for `kind`."""
    return ProblemError(msg("kind_unsupported", "{name}: {kind} are not supported", name=name, kind=kind))


def refuse_unsupported(package: Package, manifest: Manifest) -> None:
    with prefix_errors(MANIFEST):
        _refuse_kinds(manifest)
        _refuse_moved_keys(manifest)
    for folder, kind in _FOLDERS.items():
        if package.under(folder):
            raise unsupported(f"{folder}/", kind)


def refuse_checker_limits(manifest: Manifest) -> None:
    """A checker that needs more than we give would turn right answers into judge errors."""
    for key, asked, most in (
        ("validation_time", manifest.limits.validation_time, TOOL_TIME_LIMIT_S),
        ("validation_memory", manifest.limits.validation_memory, TOOL_MEMORY_LIMIT_MB),
    ):
        if asked > most:
            raise ProblemError(
                msg(
                    "checker_limit_too_high",
                    "problem.yaml: limits.{key} must be at most {most}, which is what a checker gets here",
                    key=key,
                    most=most,
                )
            )


def _refuse_kinds(manifest: Manifest) -> None:
    for key, given, (usual, other) in (
        ("type", manifest.type, ("pass-fail", "scoring")),
        ("validation", manifest.validation, ("default", "custom")),
    ):
        for word in words(given):
            if word in _KINDS:
                raise unsupported(key, _KINDS[word])
            if word not in (usual, other, "interactive"):
                raise ProblemError(
                    msg(
                        "manifest_bad_word",
                        "{key} must be {usual} or {other}, not {word}",
                        key=key,
                        usual=usual,
                        other=other,
                        word=word[:80],
                    )
                )
    if manifest.limits.validation_passes is not None:
        raise unsupported("limits.validation_passes", _KINDS["multi-pass"])
    if manifest.grading.custom_scoring or manifest.scoring.custom_scoring:
        raise unsupported("custom_scoring", _KINDS["score"])
    if "min" in (manifest.grading.objective, manifest.scoring.objective):
        raise ProblemError(
            msg("objective_min", "objective: min, where a lower score is better, is not supported")
        )


def _refuse_moved_keys(manifest: Manifest) -> None:
    """Early packages have keys in problem.yaml that the format has since replaced."""
    if "validator" in (manifest.model_extra or {}):
        raise _moved("validator", "validation, validator_flags")
    grading = (manifest.grading.model_extra or {}) | (manifest.scoring.model_extra or {})
    for key in _MOVED_FROM_GRADING:
        if key in grading:
            raise _moved(key, "data/testdata.yaml")


def _moved(key: str, successor: str) -> ProblemError:
    return ProblemError(
        msg(
            "key_moved",
            "{key} is from an early form of the format; use {successor}",
            key=key,
            successor=successor,
        )
    )
