"""The Python family: the libraries that each member has, what its zygotes preload, and its hints."""

import os
import re
import shlex
import shutil
import signal
import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import Any

from judge.languages import science
from judge.languages.advice import CONFINED, END_OF_INPUT, FULL_WIDTH, NO_SUCH_FILE
from judge.languages.imports import Import, imports_in
from judge.languages.language import Language
from judge.model.messages import Message, msg
from judge.sandbox.model import SOLUTION, RunResult
from judge.sandbox.runtimes import BARE, DEFAULT_LANGUAGE, STANDARD_PRELOADS, WIDE, Runtime

_PARSED_NOTHING = re.compile(rb"^ValueError: .*(: b?''|, got 0\))$", re.MULTILINE)
_NEXT_WORD = re.compile(r"\bnext\(\w+\)")
_SPLIT_ON_ONE_SPACE = re.compile(r"""split\((" "|' ')\)""")
_MAIN = re.compile(r"^def (main|solve)\(", re.MULTILINE)
_FULL_WIDTH = re.compile(
    r"^SyntaxError: invalid (non-printable )?character .{0,4}\(?U\+(00A0|20|30|FF)", re.MULTILINE
)
_NETWORKING = {"socket", "urllib", "http"}
_FOR_TESTS = (*WIDE, "csv", "pathlib", "shutil", "tempfile", "unittest", "unittest.mock", "doctest")
# An environment that uv made has no pip.
_PIP = ("{} -m pip install" if find_spec("pip") else "uv pip install --python {}").format(
    shlex.quote(sys.executable)
)

NO_SUCH_MODULE = msg(
    "hint_no_such_module",
    "That module is not available in the language that you chose. Python has numpy; Python (science) adds "
    "scipy, scikit-learn, pandas, matplotlib, sympy and sortedcontainers; PyTorch adds torch. "
    "Choose one of those if this problem offers it.",
)
DEEP_RECURSION = msg(
    "hint_deep_recursion",
    "The recursion went too deep. Check the base case, or raise the limit with sys.setrecursionlimit.",
)
CRASHED = msg(
    "hint_crashed",
    "Your program crashed with a segmentation fault. If it sets a stack size, with threading.stack_size "
    "or resource.setrlimit, remove that: the stack may already grow to the memory limit.",
)
NOT_CALLED = msg(
    "hint_not_called",
    "Your program defines its main function but never calls it. Add the call as its last line.",
)
_BY_EXCEPTION = {
    "EOFError": END_OF_INPUT,
    "PermissionError": CONFINED,
    "FileNotFoundError": NO_SUCH_FILE,
    "ModuleNotFoundError": NO_SUCH_MODULE,
    "RecursionError": DEEP_RECURSION,
}


def _advise(run: RunResult, source: str) -> Message | None:
    if run.exit_code == -signal.SIGSEGV:
        return CRASHED
    if not (raised := run.raised):
        return None
    if raised.type == "StopIteration" and raised.line:
        takes_a_word = _NEXT_WORD.search(source.encode().splitlines()[raised.line - 1].decode())
        return END_OF_INPUT if takes_a_word and ("stdin" in source or "open(0" in source) else None
    if raised.type == "OSError":  # as a failed look-up or download is reported
        return CONFINED if any(each.package in _NETWORKING for each in imports_in(source)) else None
    # Where input() raises, readline() returns an empty string. So does splitting two spaces on one.
    if "readline" in source and _PARSED_NOTHING.search(run.stderr) and not _SPLIT_ON_ONE_SPACE.search(source):
        return END_OF_INPUT
    return _BY_EXCEPTION.get(raised.type)


def _advise_on_output(output: bytes, source: str) -> Message | None:
    main = None if output else _MAIN.search(source)
    return NOT_CALLED if main and len(re.findall(rf"\b{main[1]}\b", source)) == 1 else None


def _interpreter(name: str, command: Sequence[str], **traits: Any) -> Runtime:
    # A link is not followed, since its own place is what puts an interpreter in a virtual environment.
    return Runtime(name, os.path.abspath(shutil.which(command[0]) or command[0]), **traits)


def _cpython(name: str, command: Sequence[str]) -> Runtime:
    """Only the server's own interpreter is sure to have numpy."""
    if name != DEFAULT_LANGUAGE:
        return _interpreter(name, command)
    return _interpreter(
        name, command, self_test="import numpy\nprint(numpy.array(input().split(), int).sum())"
    )


def own_python(name: str, executable: str) -> Runtime:
    """Returns the runtime of an operator's interpreter, whose programs may import all that it has."""
    preloads = (*STANDARD_PRELOADS, _FOR_TESTS, (*_FOR_TESTS, "numpy"))
    path = os.path.expanduser(executable)
    return _interpreter(name, [path], preloads=preloads, has_branches=True, has_environment=True)


PYTHON = Language(
    name=DEFAULT_LANGUAGE,
    title="Python",
    family=DEFAULT_LANGUAGE,
    endings=(".py",),
    entry=SOLUTION,
    icpc_codes=("python3", "python3numpy", "python"),
    editor_mode="python",
    lexer="python",
    command=(sys.executable,),
    install="it comes with emberjudge",
    runtime=_cpython,
    is_compiled=False,
    telltale=re.compile(
        r"^(def \w+\(.*:|from [\w.]+ import .*|import [\w, ]+|print\(.*\))\r?$", re.MULTILINE
    ),
    error_line=re.compile(r'File "[^"]*", line (\d{1,9})'),
    advise=_advise,
    advise_on_output=_advise_on_output,
    advise_on_compiling=lambda message, source: FULL_WIDTH if _FULL_WIDTH.search(message) else None,
    prompt=re.compile(r"""\binput\(\s{0,99}[fr]?(["'])(?P<text>.{1,200}?)\1\s{0,99}\)"""),
)
PLAIN = replace(
    PYTHON,
    name="python-plain",
    title="Python (no libraries)",
    runtime=partial(_interpreter, libraries=(), preloads=STANDARD_PRELOADS),
)
SCIENCE = replace(
    PYTHON,
    name="python-science",
    title="Python (science)",
    modules=("scipy", "sklearn", "pandas", "sympy", "sortedcontainers"),
    install=f"run `{_PIP} scipy scikit-learn pandas matplotlib sympy sortedcontainers`",
    runtime=partial(
        _interpreter,
        libraries=science.LIBRARIES,
        has_branches=True,
        preloads=science.PRELOADS,
        modules=science.MODULES,
        self_test="import pandas\nprint(pandas.Series(input().split()).astype(int).sum())",
    ),
)
PYTORCH = replace(
    PYTHON,
    name="pytorch",
    title="PyTorch",
    modules=("torch",),
    install=f"run `{_PIP} torch`",
    runtime=partial(
        _interpreter,
        libraries=(*science.LIBRARIES, "torch"),
        has_branches=True,
        preloads=(BARE, (*WIDE, "numpy", "torch")),
        self_test="import torch\nprint(torch.tensor(list(map(int, input().split()))).sum().item())",
    ),
)
PYPY = replace(
    PYTHON,
    name="pypy",
    title="PyPy",
    command=("pypy3",),
    install="install the package pypy3",
    runtime=partial(_interpreter, libraries=(), preloads=STANDARD_PRELOADS),
)


# What each built-in Python can import, the lighter ones first. A judge knows better what it has installed.
_LIBRARIES: Mapping[str, Collection[str]] = {
    PYTHON.name: {"numpy"},
    SCIENCE.name: (_SCIENTIFIC := {"numpy", *SCIENCE.modules, "matplotlib", "mpl_toolkits"}),
    PYTORCH.name: {*_SCIENTIFIC, "torch"},
}
_PROVIDED = sys.stdlib_module_names | {"pytest", "solution"}  # tests get the last two from the judge

Importable = Callable[[], Mapping[str, Collection[str]]]  # a judge's Pythons, with their top-level modules


def libraries_in(sources: Iterable[str]) -> set[Import]:
    """Returns the imports of these sources, if any is beyond the default Python, and else none."""
    imports = {
        each
        for source in sources
        if "import" in source
        for each in imports_in(source)
        if each.package not in _PROVIDED
    }
    return imports if any(each.package != "numpy" for each in imports) else set()


def python_for(
    sources: Iterable[str], offers: Callable[[str], bool] = lambda name: True, importable: Importable = dict
) -> str:
    """Names the first offered Python that has the libraries which these sources import.

    Where none has them all, imports that are sure to run count first. `offers` is asked only about a Python
    that would be of use.
    """
    if not (imports := libraries_in(sources)):
        return PYTHON.name
    libraries = {**_LIBRARIES, **importable()}

    def worth(name: str) -> tuple[int, int]:
        met = [each for each in imports if each.package in libraries[name]]
        return sum(each.is_certain for each in met), len(met)

    ranked = sorted(libraries, key=worth, reverse=True)
    return next(name for name in ranked if name == PYTHON.name or offers(name))
