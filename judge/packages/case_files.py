"""Telling inputs and answers from other files, by the names that people give them."""

import posixpath
import re

_INPUT = r"(?:in|inputs?|输入)"
_ROLE = rf"(?:{_INPUT}|out|outputs?|ans|answers?|expected|输出|答案)"
_SAMPLE = r"(?:samples?|examples?|样例)"

_ROLE_WORD = re.compile(_ROLE, re.I)
_ROLE_IN_STEM = re.compile(rf"(?<![a-z]){_ROLE}(?=[-_. ]?\d*$)", re.I)
_NUMBERED_ROLE = re.compile(rf"^{_ROLE}[-_. ]?(?=\d+$)", re.I)
_SAMPLE_FOLDER = re.compile(rf"{_SAMPLE}[-_ ]?(\d*|data|tests?|cases?|数据)", re.I)
_SAMPLE_STEM = re.compile(rf"[-_. \d]*{_SAMPLE}(?![a-z])", re.I)
_FILLER_FOLDER = re.compile(rf"data|secret|hidden|tests?|testdata|(test_?)?cases|(测试)?数据|{_SAMPLE}", re.I)


def role_and_case(file: str) -> tuple[str, str] | None:
    """The word that makes a file an input or answer, and the name of its case. None for other files."""
    *folders, base = file.split("/")
    stem, ending = posixpath.splitext(re.sub(r"\.txt$", "", base, flags=re.I))
    role_folders = [folder for folder in folders if _ROLE_WORD.fullmatch(folder)]
    if _ROLE_WORD.fullmatch(ending[1:]):
        role, stem = ending[1:], _NUMBERED_ROLE.sub("", stem)
    elif ending and not ending[1:].isdecimal():
        return None
    elif word := _ROLE_IN_STEM.search(stem := stem + ending):
        role, stem = word[0], (stem[: word.start()].rstrip("-_. ") + stem[word.end() :]).strip("-_. ")
    elif role_folders:
        role = role_folders[-1]
    else:
        return None
    sample = _SAMPLE_STEM.match(stem) or any(map(_SAMPLE_FOLDER.fullmatch, folders))
    kept = [each for each in folders if each not in role_folders and not _FILLER_FOLDER.fullmatch(each)]
    path = "/".join(part for part in (*kept, stem) if part.strip(". ")) or "case"
    return role, f"{'sample' if sample else 'secret'}/{path}"


def is_input(role: str) -> bool:
    return bool(re.fullmatch(_INPUT, role, re.I))
