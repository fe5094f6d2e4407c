"""A package's programs. Each is a file or a folder, and the endings of its files give its language."""

import io
import posixpath
import re
import tokenize
from collections.abc import Mapping
from dataclasses import dataclass

from judge.checking.checktestdata import CHECKTESTDATA
from judge.checking.testlib import TESTLIB
from judge.languages import language_named, language_of_file
from judge.languages.python import python_for
from judge.model.messages import msg
from judge.model.problem import MAX_PROGRAM_FILES, MAX_SOURCE_BYTES, ProblemError, Source
from judge.packages import limits
from judge.packages.package import Package
from judge.sandbox.runtimes import DEFAULT_LANGUAGE as PYTHON

HEADERS = (".h", ".hh", ".hpp", ".hxx")
PYTHON_2 = msg("program_is_python_2", "it is Python 2")

_PYTHON_2_LINE = re.compile(r"#!.*(python2|pypy2)")
_FOREIGN_ENDINGS = (".kt", ".hs", ".cs", ".pas", ".rb", ".viva", CHECKTESTDATA)
_USUAL_ENTRIES = ("__main__.py", "main.py", "Main.java", "main.js", "index.js")
_HAS_MAIN = re.compile(r"\b(?:int|void|signed|auto|int32_t|func|fn)\s+main\s*\(|^main\s*\(", re.MULTILINE)
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]', re.MULTILINE)


class CannotRun(ProblemError):
    """No judge of ours could run this program. The caller decides whether the problem can do without it."""


def family_of(file: str) -> str | None:
    """The family of languages that a file's ending names, if it is one of ours."""
    if file.lower().endswith(".py3"):
        return PYTHON
    language = language_of_file(file)
    return language.family if language else None


def source_of(entry: str, files: dict[str, str], language: str | None = None) -> Source:
    """A program in `language`, or else in the one that its entry's ending and its imports suggest."""
    language = language or family_of(entry) or PYTHON
    if language == PYTHON:
        language = python_for(text for name, text in files.items() if name == entry or name.endswith(".py"))
    return Source(language=language, entry=entry, files=files)


def stated_language(source: Source) -> str | None:
    """The program's language, if its files would suggest another."""
    return None if source_of(source.entry, source.files) == source else source.language


def ending_of(source: Source) -> str:
    return language_named(source.language).endings[0]


def as_submission(source: Source) -> Source:
    """The program with its file named as a submission's is, if it has only one."""
    if len(source.files) > 1:
        return source
    entry = language_named(source.language).entry
    return Source(language=source.language, entry=entry, files={entry: source.text})


@dataclass(frozen=True)
class ProgramReader:
    package: Package
    languages: Mapping[str, str]  # those that are stated, by the path of a program or of its folder

    def read(self, path: str, entry: str | None = None) -> Source:
        """The program that is this file or folder. Raises CannotRun, or ProblemError at a limit."""
        for name in [path] if path in self.package else self.package.under(path):
            if broken := self.package.files[name].broken:
                raise CannotRun(broken)
        if path in self.package:
            folder, entry = posixpath.split(path)
            family = self._family(path)
            files = {entry: self._code(path, family)}
        else:
            folder, entry = path, entry or self._entry(path)
            family = self._family(f"{folder}/{entry}")
            files = self._files(folder, entry, family)
        if family in ("c", "cpp"):
            self._add_headers(path, folder, files)
        stated = (self.languages.get(each) for each in (path, posixpath.dirname(path)))
        language = next((each for each in stated if each and language_named(each).family == family), None)
        return source_of(entry, files, language)

    def is_binary(self, name: str) -> bool:
        head = self.package.head(name)
        return b"\0" in head and not head.startswith((b"\xff\xfe", b"\xfe\xff"))

    def _family(self, name: str) -> str:
        if not (family := family_of(name)):
            raise _foreign(name)
        return family

    def _code(self, name: str, family: str) -> str:
        if family == PYTHON:
            if _PYTHON_2_LINE.match(self.package.head(name).decode("latin-1")):
                raise CannotRun(PYTHON_2)
        elif self.package.files[name].size > MAX_SOURCE_BYTES:
            raise CannotRun(
                msg(
                    "program_file_too_large",
                    "{file} is larger than {limit}",
                    file=posixpath.basename(name),
                    limit=limits.in_units(MAX_SOURCE_BYTES),
                )
            )
        return self.package.source(name)

    def _entry(self, folder: str) -> str:
        """The file to start: the only source, one with a usual name, or the only one with a `main`."""
        package = self.package
        names = self._names(folder)
        if foreign := next((name for name in names if name.lower().endswith(_FOREIGN_ENDINGS)), None):
            raise _foreign(foreign)
        if f"{folder}/build" in package or f"{folder}/run" in package:
            raise CannotRun(msg("program_needs_script", "this one needs its build or run script"))
        sources = {name: family for name in names if (family := family_of(name))}
        if len(set(sources.values())) > 1:
            raise CannotRun(msg("program_mixes_languages", "its files are in several languages"))
        found = [name for entry in _USUAL_ENTRIES if (name := f"{folder}/{entry}") in sources][:1]
        found = found or [
            name
            for name, family in sources.items()
            if (
                posixpath.dirname(name) == folder
                if family == PYTHON
                else len(sources) == 1 or _HAS_MAIN.search(self._code(name, family))
            )
        ]
        if len(found) != 1:
            raise CannotRun(
                msg("program_lacks_entry", "it needs a __main__.py, or exactly one file with a main function")
            )
        return found[0][len(folder) + 1 :]

    def _names(self, folder: str) -> list[str]:
        names = self.package.under(folder)
        _check_file_count(folder, len(names))
        return names

    def _files(self, folder: str, entry: str, family: str) -> dict[str, str]:
        package, files = self.package, {}
        another_program = msg("file_of_another_program", "it is no part of {entry}", entry=entry)
        for name in self._names(folder):
            relative = name[len(folder) + 1 :]
            if ":" in relative:
                raise ProblemError(
                    msg(
                        "colon_in_program_file",
                        "{file}: the files of a program must not have a colon in their names",
                        file=name,
                    )
                )
            if family_of(name) == family:
                code = self._code(name, family)
                if relative != entry and family == PYTHON:
                    _check_importable(name, code)
                if relative != entry and family in ("c", "cpp") and _HAS_MAIN.search(code):
                    package.skip(name, another_program)
                else:
                    files[relative] = code
            elif family_of(name) or name.lower().endswith(_FOREIGN_ENDINGS):
                package.skip(name, another_program)
            elif self.is_binary(name):
                package.skip(
                    name,
                    msg(
                        "only_text_beside_program", "{entry} can have only text files beside it", entry=entry
                    ),
                    warn=True,
                )
            else:
                files[relative] = package.text(name)
        return files

    def _add_headers(self, path: str, folder: str, files: dict[str, str]) -> None:
        """Adds the headers that lie beside a program, and a testlib.h from anywhere in the package."""
        unread = list(files)
        while unread:
            here = posixpath.dirname(file := unread.pop())
            for included in _INCLUDE.findall(files[file]):
                name = posixpath.normpath(posixpath.join(here, included))
                if name in files or included in files:
                    continue
                if name.startswith("../"):
                    raise CannotRun(
                        msg(
                            "header_outside_program",
                            "it includes {file} from outside its folder",
                            file=included[:80],
                        )
                    )
                origin = posixpath.join(folder, name)
                if origin not in self.package and included == TESTLIB:
                    origin = self._shared_testlib()
                if origin in self.package and name.lower().endswith(HEADERS):
                    files[name] = self._code(origin, "cpp")
                    unread.append(name)
                    _check_file_count(path, len(files))

    def _shared_testlib(self) -> str:
        copies = [name for name in self.package.files if posixpath.basename(name) == TESTLIB]
        if not copies:
            raise CannotRun(msg("testlib_missing", "it needs testlib.h, which the package lacks; add a copy"))
        return min(copies, key=lambda name: (name.count("/"), name))


def _foreign(name: str) -> CannotRun:
    return CannotRun(
        msg(
            "program_in_other_language",
            "{file} is in no language that this judge knows",
            file=posixpath.basename(name),
        )
    )


def _check_file_count(folder: str, count: int) -> None:
    if count > MAX_PROGRAM_FILES:
        raise ProblemError(
            msg(
                "too_many_program_files",
                "{folder}/: a program may have at most {most} files",
                folder=folder,
                most=MAX_PROGRAM_FILES,
            )
        )


def _check_importable(name: str, module: str) -> None:
    """Only the entry is compiled from text. Python imports a module from bytes, and obeys its coding line."""
    try:
        declared, _ = tokenize.detect_encoding(io.BytesIO(module.encode()).readline)
    except SyntaxError:
        declared = ""
    if not module.isascii() and declared not in ("utf-8", "utf8"):
        raise ProblemError(
            msg(
                "module_coding_line",
                "{file}: this module is stored as UTF-8, so remove its coding line",
                file=name,
            )
        )
