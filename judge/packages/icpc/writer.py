"""Exporting a problem as an ICPC 2025-09 zip that reads back as the same problem."""

import math
import uuid
from collections import Counter
from collections.abc import Iterator
from typing import Any, BinaryIO
from zipfile import ZipFile

import yaml

from judge.kit import standalone_validator, with_kit
from judge.languages import language_named
from judge.model.blobs import Blob, BlobStore
from judge.model.messages import Message
from judge.model.problem import Case, Problem, ProblemError, Source, Text, Visibility
from judge.packages import limits
from judge.packages.encodings import UTF8
from judge.packages.extras import EXTRAS, POOL, STARTER
from judge.packages.icpc.cases import INTERACTION
from judge.packages.icpc.data import judging_order
from judge.packages.icpc.flags import flags_for
from judge.packages.icpc.languages import codes_for
from judge.packages.icpc.layout import Layout, lay_out
from judge.packages.icpc.manifest import CURRENT, MANIFEST
from judge.packages.icpc.portable import whole_scores, with_stated_locales
from judge.packages.icpc.programs import CHECKER, GENERATORS, VALIDATORS
from judge.packages.leeway import LEEWAY, leeway_text
from judge.packages.names import simplified
from judge.packages.programs import ending_of, family_of, stated_language
from judge.packages.quiz import QUESTIONS
from judge.packages.quiz.markdown import question_texts
from judge.packages.text import case_chunks
from judge.packages.zipping import add_file, add_link

Settings = dict[str, Any]


def package_files(
    problem: Problem, store: BlobStore, slug: str, visibility: Visibility = Visibility.PUBLIC
) -> tuple[dict[str, str], dict[str, Blob]]:
    """The package's texts and its data, hidden cases included, each by its path."""
    problem, unstated_locales = with_stated_locales(problem)
    layout = lay_out(problem)
    data = dict(_case_files(problem, layout))
    mistakes, wrong_programs = _mistakes(problem)
    programs = _programs(problem) | wrong_programs
    languages = {path: name for path, source in programs.items() if (name := stated_language(source))}
    verbatim = [name for name, blob in data.items() if not _reads_back_unchanged(store, blob)]
    settings = {
        MANIFEST: _manifest(problem, slug),
        EXTRAS: _extras(problem, layout)
        | {"program_languages": languages, "mistakes": mistakes, "verbatim": verbatim}
        | {"unstated_locales": unstated_locales}
        | {"starts_hidden": visibility is Visibility.HIDDEN or None},
        **dict(_data_settings(problem, layout)),
    }
    texts = {name: yaml_text(keys) for name, keys in settings.items()} | _texts(problem, layout)
    for path, source in programs.items():
        texts |= _program_files(path, source)
    return texts, {f"statement/{name}": blob for name, blob in problem.images.items()} | data


def write_package(
    problem: Problem, store: BlobStore, out: BinaryIO, slug: str, visibility: Visibility = Visibility.PUBLIC
) -> None:
    """Write the zip, hidden cases included, as one folder named `slug`. `out` need not be seekable."""
    texts, blobs = package_files(problem, store, slug, visibility)
    # Copies unpack anywhere, so links are used only where copies would be too large to import again.
    total = sum(blob.size for blob in blobs.values())
    use_links = total > limits.MAX_UNPACKED_BYTES - limits.MAX_TEXT_TOTAL_BYTES
    first_names: dict[Blob, str] = {}
    with ZipFile(out, "w") as archive:
        for name, text in texts.items():
            add_file(archive, f"{slug}/{name}", [text.encode()])
        for name, blob in blobs.items():
            if use_links and first_names.setdefault(blob, name) != name:
                add_link(archive, f"{slug}/{name}", f"{slug}/{first_names[blob]}")
            else:
                add_file(archive, f"{slug}/{name}", store.chunks(blob))


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Outside double quotes, YAML would fold the line breaks of Unicode into spaces.
        return self.represent_scalar("tag:yaml.org,2002:str", data, None if data.isprintable() else '"')


_Dumper.add_representer(str, _Dumper.represent_str)


def yaml_text(keys: Settings) -> str:
    """A file of settings, without the keys that are empty."""
    given = {key: value for key, value in keys.items() if value not in (None, "", {}, [])}
    given |= {key: value for key, value in keys.items() if key.endswith("_args")}  # an empty one overrides
    return yaml.dump(given, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=110)


def _number(value: float) -> float:
    return int(value) if value == int(value) else value


def _manifest(problem: Problem, slug: str) -> Settings:
    if problem.questions:  # which the ICPC format has no type for
        return {"name": problem.title, "source": problem.credit, "keywords": list(problem.tags)}
    bounds: Settings = {"memory": problem.memory_limit_mb, "output": problem.output_limit_mb}
    if problem.source_limit_kb:
        bounds["code"] = problem.source_limit_kb
    if problem.time_limit_ms is not None:
        bounds["time_limit"] = _number(problem.time_limit_ms / 1000)
        if (step_ms := math.gcd(problem.time_limit_ms, 1000)) < 1000:  # the limit must be a multiple of it
            bounds["time_resolution"] = step_ms / 1000
    elif problem.limit_rule:
        bounds["time_multipliers"] = {"ac_to_time_limit": _number(problem.limit_rule.multiplier)}
        bounds["time_resolution"] = _number(problem.limit_rule.resolution_ms / 1000)
    kind = "scoring" if problem.groups else "pass-fail"
    return {
        "problem_format_version": CURRENT,
        "type": [kind, "interactive"] if problem.interactor else kind,
        "name": problem.title,
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"emberjudge:{slug}")),
        "source": problem.credit,
        "keywords": list(problem.tags),
        "limits": bounds,
        "languages": codes_for(problem.languages),
        "allow_file_writing": bool(problem.output_file) or None,
    }


def _extras(problem: Problem, layout: Layout) -> Settings:
    as_files = sorted(layout.paths.values(), key=judging_order)
    renamed = as_files != list(layout.paths) or as_files != list(layout.paths.values())
    is_scaled = whole_scores(problem.groups) != [group.points for group in problem.groups]
    return {
        "difficulty": problem.difficulty,
        "reveal": problem.reveal.value,
        "deliberate_ties": list(problem.deliberate_ties),
        "languages": list(problem.languages),
        "function": problem.function and problem.function.model_dump(mode="json"),
        "steps": [step.model_dump() for step in problem.steps],
        "input_file": problem.input_file,
        "output_file": problem.output_file,
        "reference": problem.reference and f"submissions/{problem.reference.name}",
        "group_names": {folder: name for name, folder in layout.group_folders.items() if folder != name},
        "group_points": {group.name: group.points for group in problem.groups if is_scaled},
        "case_names": {path: name for name, path in layout.paths.items()} if renamed else {},
    }


def _programs(problem: Problem) -> dict[str, Source]:
    """All but the mistakes, by their paths."""
    tools = {
        CHECKER: problem.checker or problem.interactor,
        GENERATORS: problem.generator and with_kit(problem.generator),
    }
    return (
        {path: source for path, source in tools.items() if source}
        | {f"{VALIDATORS}/{each.name}": each.source for each in map(standalone_validator, problem.validators)}
        | {f"submissions/{each.name}": each.source for each in problem.solutions}
    )


def _program_files(path: str, source: Source) -> dict[str, str]:
    """A program of one file is the file `path`, if that has its ending. Any other is a folder."""
    if len(source.files) == 1 and (family_of(path) or path.endswith(f"/{source.entry}")):
        return {path: source.text}
    return {f"{path}/{name}": text for name, text in source.files.items()}


def _mistakes(problem: Problem) -> tuple[list[Settings], dict[str, Source]]:
    """Their entries in emberjudge.yaml, and their programs by path."""
    taken = {f"submissions/{solution.name}".lower() for solution in problem.solutions}
    entries, files = [], {}
    for mistake in problem.mistakes:
        stem, number, variants = f"submissions/rejected/{simplified(mistake.name) or 'mistake'}", 1, []
        for source in mistake.sources:
            while (name := f"{stem}-{number}{ending_of(source)}").lower() in taken:
                number += 1
            taken.add(name.lower())
            files[name] = source
            variants.append({"file": name})
        entry: Settings = {"name": mistake.name, "hint": mistake.hint, "variants": variants}
        entries.append(entry | {"approximate": True} if mistake.approximate else entry)
    return entries, files


def _case_files(problem: Problem, layout: Layout) -> Iterator[tuple[str, Blob]]:
    for case in problem.cases:
        files = {".in": case.input, ".ans": case.answer}
        # Without the second ending, other judges would offer the real file for download.
        for use in ("statement", "download"):
            files |= {f".in.{use}": case.shown_input, f".ans.{use}": case.shown_answer}
        yield from (
            (f"data/{layout.paths[case.name]}{ending}", blob) for ending, blob in files.items() if blob
        )


def _reads_back_unchanged(store: BlobStore, blob: Blob) -> bool:
    """An answer made by a reference may lack a final newline, say, which reading would add."""
    changes = set[Message]()
    try:
        for _ in case_chunks(store.chunks(blob), UTF8, changes):
            pass
    except ProblemError:
        return False
    return not changes


def _data_settings(problem: Problem, layout: Layout) -> Iterator[tuple[str, Settings]]:
    def arguments(case: Case) -> tuple[tuple[str, ...], tuple[str, ...]]:
        rules = problem.rules_for(case)
        has_tool = problem.checker or problem.interactor
        return rules.checker_args if has_tool else flags_for(rules.comparison), rules.validator_args

    def keys(output: tuple[str, ...], input: tuple[str, ...]) -> Settings:
        by_name = {
            standalone_validator(each).name: list(input) for each in problem.validators if each.takes_args
        }
        given = list(input) if len(by_name) == len(problem.validators) else by_name
        validating = {"input_validator_args": given} if any_validator_args else {}
        return {"output_validator_args": list(output)} | validating

    any_validator_args = any(problem.rules_for(case).validator_args for case in problem.cases)
    scoring = dict(_scoring(problem, layout))
    for folder, cases in layout.folders.items():
        settings = scoring.get(folder, {})
        for usual, _ in Counter(map(arguments, cases)).most_common(1):
            settings |= keys(*usual)
            for case in cases:
                if arguments(case) != usual:
                    yield f"data/{layout.paths[case.name]}.yaml", keys(*arguments(case))
        if settings:
            yield f"data/{folder}/test_group.yaml", settings


def _scoring(problem: Problem, layout: Layout) -> Iterator[tuple[str, Settings]]:
    scores = whole_scores(problem.groups)
    if problem.groups:
        yield "secret", {"max_score": sum(scores)}
    folders = {name: f"secret/{folder}" for name, folder in layout.group_folders.items()}
    for group, score in zip(problem.groups, scores, strict=True):
        settings = {
            "max_score": score,
            "score_aggregation": "pass-fail" if group.rule == "all" else "sum",
            "require_pass": [folders.get(name, name) for name in group.requires],
        }
        yield folders[group.name], settings


def _texts(problem: Problem, layout: Layout) -> dict[str, str]:
    def localised(stem: str, text: Text, ending: str = ".md") -> dict[str, str]:
        return {f"{stem}.{locale}{ending}": each for locale, each in text.items()}

    files = {
        **localised("statement/problem", problem.statement),
        **localised("solution/solution", problem.editorial),
        **localised("tutor/pitfalls", problem.pitfalls),
        **localised(STARTER, problem.starter, ".py"),
    }
    if problem.questions:
        files |= localised(QUESTIONS, question_texts(problem.questions))
    for language, starter in problem.starters.items():
        files |= localised(STARTER, starter, language_named(language).endings[0])
    for case in layout.folders["sample"]:
        files |= localised(
            f"tutor/samples/{layout.paths[case.name].removeprefix('sample/')}", case.explanation
        )
    for transcript in problem.transcripts:
        path = layout.paths.get(transcript.name, transcript.name)
        files[f"data/{path}{INTERACTION}"] = transcript.text
        files |= localised(f"tutor/samples/{path.removeprefix('sample/')}", transcript.explanation)
    if problem.pool:
        files[POOL] = "".join(each.model_dump_json(exclude={"leeway"}) + "\n" for each in problem.pool)
    if leeway := leeway_text([*problem.cases, *(each.as_case() for each in problem.pool)]):
        files[LEEWAY] = leeway
    return files
