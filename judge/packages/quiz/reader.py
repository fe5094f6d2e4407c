"""A quiz's package: its questions, and the same problem.yaml, statement and editorial as any other has."""

import re
import zipfile
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.languages import language_of_file
from judge.model.messages import msg
from judge.model.problem import ProblemError, Question
from judge.packages import limits
from judge.packages.extras import EXTRAS, ExtrasYaml
from judge.packages.icpc.manifest import read_manifest
from judge.packages.icpc.portable import as_stored
from judge.packages.images import read_images
from judge.packages.locales import LOCALE, as_text, files_by_locale, read_markdown
from judge.packages.package import Imported, Package
from judge.packages.quiz import QUESTIONS
from judge.packages.quiz.markdown import looks_like_questions, read_questions
from judge.packages.quiz.questions import quiz_problem
from judge.packages.quiz.spreadsheet import csv_tables, read_spreadsheet
from judge.packages.sheets import OLD_WORKBOOK
from judge.packages.text import decode_text
from judge.packages.yaml_files import read_yaml

_ZIP_END = b"PK\5\6"  # `is_zipfile` looks for it too, but raises on some damaged zips
_SHEETS = f"{QUESTIONS}.xlsx", f"{QUESTIONS}.csv"
_QUESTIONS_FILE = re.compile(rf"{QUESTIONS}(\.xlsx|\.csv|(\.{LOCALE})?\.md)")


def name_as_questions(path: Path, encoding: str | None) -> str | None:
    """The name that a file would have in a quiz's package, if it is a spreadsheet or Markdown questions."""
    if path.stat().st_size > limits.MAX_SHEET_BYTES or language_of_file(path):
        return None
    data = path.read_bytes()
    if data.startswith(OLD_WORKBOOK):
        return _SHEETS[0]
    if data.startswith(b"PK") or _ZIP_END in data:
        return _SHEETS[0] if _is_workbook(path) else None
    try:
        text, _ = decode_text(data, encoding)
    except ProblemError:
        return None
    is_markdown = looks_like_questions(text) or text.lstrip().startswith("#")
    try:
        if csv_tables(text):
            return _SHEETS[1]
    except ProblemError:
        if not is_markdown:  # in which `split(",")` reads as a quotation mark left open
            raise
    if is_markdown:
        return f"{QUESTIONS}.md"
    return _SHEETS[1] if sum(map(text.partition("\n")[0].count, ",;\t")) else None


def _is_workbook(path: Path) -> bool:
    """A zip that holds a workbook is none itself."""
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(path) as archive:
        return "xl/workbook.xml" in archive.namelist()
    return False


def is_quiz(names: Collection[str]) -> bool:
    """Whether a package with these files is a quiz."""
    has_cases = any(name.endswith(".in") or name.startswith("data/") for name in names)
    return not has_cases and any(map(_QUESTIONS_FILE.fullmatch, names))


def read_quiz(package: Package, title: str) -> Imported:
    manifest = read_manifest(package)
    extras = read_yaml(package, EXTRAS, ExtrasYaml, strict=True)
    questions = _questions(package)
    statement = read_markdown(package, "statement/problem")
    editorial = read_markdown(package, "solution/solution")
    shown = [statement, editorial, *(text for each in questions for text in each.texts)]
    problem = quiz_problem(
        questions,
        title=as_text(manifest.name) or as_text(title),
        statement=statement,
        editorial=editorial,
        images=read_images(package, ["statement", "", "solution"], shown),
        tags=manifest.tags(),
        credit=manifest.credit(),
        difficulty=extras.difficulty,
        reveal=extras.reveal,
    )
    imported = package.finish(
        as_stored(problem, extras), "quiz", title=manifest.name, reveal="reveal" in extras.model_fields_set
    )
    return replace(imported, visibility=extras.visibility, starts_hidden=extras.starts_hidden)


def _questions(package: Package) -> list[Question]:
    names = files_by_locale(package, QUESTIONS, ".md")
    sheets = [name for name in _SHEETS if name in package]
    if len(sheets) + bool(names) > 1:
        raise ProblemError(
            msg(
                "questions_given_twice",
                "the questions are given twice; keep one of: {names}",
                names=[*sheets, *names.values()],
            )
        )
    if sheets:
        return read_spreadsheet(package, sheets[0])
    texts = {name: package.text(name, limits.MAX_SHEET_BYTES) for name in names.values()}
    names = as_text({locale: name for locale, name in names.items() if texts[name].strip()})
    return read_questions({locale: texts[name] for locale, name in names.items()}, names)
