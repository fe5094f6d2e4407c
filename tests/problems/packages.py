"""The built-in packages, the programs that were written apart from them, and the record of verification.

PACKAGES are the problems that take a program, and QUIZZES the rest. For a program, solutions/SLUG/ may hold:

    correct/*            right programs
    mistakes/NAME.*      programs that make the package's mistake NAME; NAME.2.py is a second one
    mistakes.yaml        more of those, as edits of another program in the folder
    unknown.yaml         edits that make none of the package's mistakes
"""

import hashlib
from pathlib import Path
from typing import NamedTuple

import yaml

from app.core.bundled import built_in_packages
from judge.kit import KIT
from judge.model.sources import python_source
from judge.packages import apply_edits
from judge.packages.folder import list_folder
from tests.support.server import ROOT

QUIZZES = {slug: folder for slug, folder in built_in_packages().items() if any(folder.glob("questions.*"))}
PACKAGES = {slug: folder for slug, folder in built_in_packages().items() if slug not in QUIZZES}
SOLUTIONS = Path(__file__).with_name("solutions")
RECORD = ".verified"


class Program(NamedTuple):
    label: str
    text: str
    language: str
    mistake: str | None = None


def program_in(path, edits=None, mistake=None):
    text = apply_edits(path.read_text("utf-8"), edits or {})
    language = python_source(text).language if path.suffix == ".py" else path.suffix[1:]
    return Program(f"{path.relative_to(ROOT)} {edits or ''}".strip(), text, language, mistake)


def correct_programs(slug):
    paths = [*PACKAGES[slug].glob("submissions/accepted/*.*"), *(SOLUTIONS / slug).glob("correct/*.*")]
    return [program_in(path) for path in sorted(paths)]


def mistaken_programs(slug):
    paths = sorted((SOLUTIONS / slug).glob("mistakes/*.*"))
    whole = [program_in(path, mistake=path.name.partition(".")[0]) for path in paths]
    return whole + edited_programs(slug, "mistakes.yaml")


def edited_programs(slug, file):
    path = SOLUTIONS / slug / file
    entries = yaml.safe_load(path.read_text("utf-8")) if path.exists() else []
    return [program_in(path.parent / each["base"], each.get("replace"), each.get("name")) for each in entries]


def fingerprint(package, solutions):
    """Changes with any file of the package, of its programs in other styles, or of the kit."""
    digest = hashlib.sha256((ROOT / "judge/kit" / KIT).read_bytes())
    for folder in filter(Path.exists, (package, solutions)):
        for name in sorted(list_folder(folder).entries):  # without hidden files, such as the record
            digest.update(name.encode() + b"\0" + hashlib.sha256((folder / name).read_bytes()).digest())
    return digest.hexdigest() + "\n"


def has_changed(package, solutions):
    record = package / RECORD
    return not record.exists() or record.read_text() != fingerprint(package, solutions)


def changed_slugs():
    return [slug for slug, package in PACKAGES.items() if has_changed(package, SOLUTIONS / slug)]
