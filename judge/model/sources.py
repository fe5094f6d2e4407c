"""Makes Sources of a problem's Python programs, whose packages do not say which runtime they need."""

from judge.model.problem import Source
from judge.sandbox.model import SOLUTION
from judge.sandbox.runtimes import DEFAULT_LANGUAGE, Runtime


def python_source(text: str) -> Source:
    """A program of one file, which is named as a submission's is."""
    return python_folder(SOLUTION, {SOLUTION: text})


def python_folder(entry: str, files: dict[str, str]) -> Source:
    """A program of any number of files. Its language is `pytorch` if one of them imports torch."""
    code = (text for name, text in files.items() if name == entry or name.endswith(".py"))
    needs_torch = any("torch" in Runtime.imports_of(text) for text in code)
    return Source(language="pytorch" if needs_torch else DEFAULT_LANGUAGE, entry=entry, files=files)
