"""Compiles a text of tests, and reads from it and the prompt what it needs. The source has no say in this.

It reads bytecode, since a syntax tree of the large literals in generated tests would cost ten times as much.
"""

from __future__ import annotations

import builtins
import sys
from marshal import dumps, loads

from ..protocol import TESTS_FILE
from .records import FAULTY, NEEDS_PROCESS, USES_SOURCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Iterator
    from types import CodeType
    from typing import Any, TypedDict

    class Plan(TypedDict):
        code: CodeType
        helpers: CodeType | None  # what is finished in the prompt
        tests: list[str]  # the functions and classes that may be tests, and that the text does not run
        has_unittest: bool
        modules: dict[str, list[str]]  # that it uses without importing them: the path for each name
        built_in: str  # the name of the function under test, if a built-in has that name too
        uses: dict[int, list[str]] | None  # the source's names on each line, if nothing else can reach it
        exits: bool  # whether it may end by itself with an exit
        offered: list[str]  # what it defines for the source to use
        endings: list[str]  # that it names, of `ENDINGS`


PROMPT_FILE = "prompt.py"
# These end a loop or a program, so the source may raise them into the tests only if the tests name them.
ENDINGS = ("StopIteration", "StopAsyncIteration", "SystemExit", "KeyboardInterrupt", "GeneratorExit")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PRELOADED = ("numpy", "unittest", "mock")
# Modules that keep no state which tests and source would share. Any other needs the source's process.
_SEALABLE = _words(
    """__future__ abc array ast base64 binascii bisect calendar cmath collections contextlib copy dataclasses
    datetime decimal enum fractions functools hashlib heapq io itertools json marshal math numbers numpy
    operator pprint pytest random re solution statistics string struct sys textwrap time timeit traceback
    types typing unicodedata unittest zlib zoneinfo"""
)
# The parts of those modules that do, or that look into the source's objects.
_UNSEALABLE_PARTS = {
    "contextlib": _words("chdir"),
    "dataclasses": _words("asdict astuple fields is_dataclass FrozenInstanceError"),
    "decimal": _words("getcontext localcontext setcontext"),
    "enum": _words("Enum IntEnum Flag"),
    "io": _words("open"),
    "numpy": _words(
        "seed set_state seterr errstate ma shares_memory may_share_memory load save loadtxt savetxt"
    ),
    "pytest": _words("warns deprecated_call"),
    "random": _words("seed getstate setstate"),
    "sys": _words("argv getrefcount getsizeof modules path setprofile settrace stdin"),
    "typing": _words("get_type_hints"),
    "unittest": _words("mock assertLogs assertNoLogs assertWarns assertWarnsRegex IsolatedAsyncioTestCase"),
}
_UNSEALABLE_ATTRIBUTES = _words(
    "__annotations__ __closure__ __code__ __defaults__ __dict__ __globals__ __slots__"
)
_UNSEALABLE_FIXTURES = _words("monkeypatch tmp_path")
# With these, tests can reach the source without naming anything in it.
_INDIRECT = _words("__file__ __import__ dir eval exec globals locals open vars")
_INDIRECT_MODULES = _words("__main__ doctest importlib inspect os pathlib runpy sys")
_THREADS = _words("_thread concurrent multiprocessing threading")
_ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib", "sns": "seaborn", "nn": "torch"}
_GIVEN = frozenset(vars(builtins)) | _words("__annotations__ __builtins__ __file__ exit quit")
_NO_CLASSES = "Import", "ImportFrom", "FunctionDef"  # statements
_IS_FUNCTION, _ONLY_AST = 1, 1024  # CO_OPTIMIZED and PyCF_ONLY_AST


def plan_all() -> None:
    """Stdin holds pairs of a prompt and a text. Each gets a line of findings, and a plan or a complaint."""
    for prompt, text in loads(sys.stdin.buffer.read()):
        try:
            findings, plan = _plan(prompt, text)
            body = dumps(plan)  # type: ignore[arg-type]
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            lines = __import__("traceback").format_exception_only(type(error), error)
            findings, body = [FAULTY], "".join(lines).encode(errors="replace")
        sys.stdout.buffer.write(f"{' '.join(findings)} {len(body)}\n".encode() + body)
    sys.stdout.flush()


def _plan(prompt_text: str, text: str) -> tuple[list[str], Plan]:
    code = compile(text, TESTS_FILE, "exec", dont_inherit=True)
    tests, prompt = _Text(code, text), _Prompt(prompt_text)
    borrowed = {name: _module_for(name, tests.attributes.get(name)) for name in tests.free - prompt.names}
    modules = {name: path for name, path in borrowed.items() if path}
    wanted = tests.free - prompt.names - set(modules) | tests.imported_from_source
    wanted |= {name for name in prompt.left if name in tests.loaded}
    if not wanted and prompt.last in tests.loaded:
        wanted.add(prompt.leave_last())
    through_helpers = prompt.wanted_by(tests.loaded)
    wanted |= through_helpers

    imports = tests.imports | {path[0] for path in modules.values()} | prompt.imports_for(tests.loaded)
    is_indirect = bool(tests.loaded - tests.bound & _INDIRECT)
    needs_process = is_indirect or _needs_process(tests, imports) or _extends(text, wanted)
    is_indirect = is_indirect or (needs_process and bool(imports & _INDIRECT_MODULES))
    built_in = "" if wanted or is_indirect else _built_in_under_test(text)
    built_in = next(iter(wanted & prompt.left & _GIVEN), built_in)

    libraries = [name for name in _PRELOADED if name in imports or name in tests.names]
    findings = (
        [NEEDS_PROCESS] * needs_process + [USES_SOURCE] * bool(wanted or is_indirect or built_in) + libraries
    )
    return findings, {
        "code": code,
        "helpers": prompt.helpers() if is_indirect or "solution" in imports or prompt.serves(tests) else None,
        "tests": tests.tests,
        "has_unittest": not tests.names.isdisjoint(("unittest", "TestCase")),
        "modules": modules,
        "built_in": built_in,
        "uses": None
        if is_indirect or imports & _THREADS or through_helpers
        else _uses(text, wanted or {built_in}),
        "exits": not tests.names.isdisjoint(("exit", "quit", "SystemExit")),
        "offered": tests.offered,
        "endings": [name for name in ENDINGS if name in tests.names],
    }


def _needs_process(tests: _Text, imports: set[str]) -> bool:
    return bool(
        imports - _SEALABLE
        or any(tests.names & _UNSEALABLE_PARTS.get(module, _UNSEALABLE_ATTRIBUTES) for module in imports)
        or tests.names & _UNSEALABLE_ATTRIBUTES
        or tests.parameters & _UNSEALABLE_FIXTURES
        or tests.patched & (tests.imported | imports - {"solution"} | set(_ALIASES))
    )


def _uses(text: str, names: set[str]) -> dict[int, list[str]]:
    lines = enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1)
    found = {
        number: [name for name in names if _has_word(line, name)]
        for number, line in lines
        if line[:5] != "from "
    }
    return {number: each for number, each in found.items() if each}


def _has_word(line: str, word: str) -> bool:
    pieces = line.split(word) if word else []
    edges = ((before[-1:] or " ", after[:1] or " ") for before, after in zip(pieces, pieces[1:]))
    return any(not (f"_{left}".isidentifier() or f"_{right}".isidentifier()) for left, right in edges)


def _module_for(name: str, attribute: str | None) -> list[str]:
    """The module, or the class in it, that tests mean by `name.attribute` if they leave its import to us."""
    if not attribute or name == "solution":
        return []
    if name in _SEALABLE and name != "pytest":
        module = __import__(name)
        is_its_class = hasattr(getattr(module, name, None), attribute)  # as with `datetime.now`
        return [name] if hasattr(module, attribute) else [name, name] * is_its_class
    is_module = name in (*_ALIASES, "pytest") or any(each.find_spec(name, None) for each in sys.meta_path)
    return [_ALIASES.get(name, name)] * is_module


def _extends(text: str, names: set[str]) -> bool:
    """Whether a class of the text has one of these among its bases."""
    if "class " not in text:
        return False
    bases = " ".join(__import__("re").findall(r"\bclass \w+\(([\w., ]*)", text))
    return not names.isdisjoint(bases.replace(",", " ").replace(".", " ").split())


def _built_in_under_test(text: str) -> str:
    """The function that tests which name only built-ins are about: the one that most gets bare data."""
    import ast

    def is_data(node: ast.expr) -> bool:
        parts = ast.walk(node)
        return isinstance(node, ast.Starred) or not any(isinstance(part, ast.Name) for part in parts)

    called = [
        node.func.id
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and all(map(is_data, node.args))
    ]
    called = [name for name in called if name in vars(builtins) and name not in ("print", "exit", "quit")]
    functions = [name for name in called if not isinstance(vars(builtins)[name], type)]
    candidates = functions or [name for name in called if name in ("filter", "map", "reversed", "zip")]
    return max(dict.fromkeys(candidates), key=candidates.count, default="")


class _Scope:
    """What one code object, and those within it, do with global names."""

    def __init__(self, code: CodeType, whole: bool = True) -> None:
        self.loaded: set[str] = set()
        self.bound: set[str] = set()
        self.loaded_first: set[str] = set()  # before they were bound
        self.imports: set[str] = set()
        self.imported: set[str] = set()  # the names that its imports bind, but for those of the source
        self.imported_from_source: set[str] = set()
        self.patched: set[str] = set()  # whose attributes it assigns
        self.attributes: dict[str, str] = {}  # one that it reads from each name
        self.names = set(code.co_names)
        self.parameters = set(code.co_varnames[: code.co_argcount])
        self._read(code)
        if whole:
            self.loaded -= self.bound  # a class's own
            self.loaded |= self.imports & {"solution"}
            self.bound.clear()
            for child in _children(code):
                self.add(_Scope(child))

    def add(self, inner: _Scope, is_run: bool = True) -> None:
        self.imports |= inner.imports
        self.patched |= inner.patched
        self.attributes |= inner.attributes
        self.names |= inner.names
        self.parameters |= inner.parameters
        if is_run:
            self.loaded |= inner.loaded
            self.imported_from_source |= inner.imported_from_source

    def _read(self, code: CodeType) -> None:
        before = owner = module = ""
        for operation, name in _named_operations(code):
            if operation in ("LOAD_NAME", "LOAD_GLOBAL"):
                self.loaded.add(owner := name)
                if name not in self.bound:
                    self.loaded_first.add(name)
            elif operation in ("LOAD_ATTR", "LOAD_METHOD") and before in ("LOAD_NAME", "LOAD_GLOBAL"):
                self.attributes[owner] = name
            elif operation == "STORE_NAME":
                self.bound.add(name)
            elif operation == "STORE_ATTR" and before.startswith("LOAD") and name not in ("stdout", "stderr"):
                self.patched.add(owner)
            elif operation == "IMPORT_NAME":
                self.imports.add(module := name.partition(".")[0])
                self.names.update(name.split("."))
            if before.startswith("IMPORT") and operation.startswith("STORE"):
                (self.imported_from_source if module == "solution" else self.imported).add(name)
            before, owner = (operation, owner) if name else ("", "")


class _Text(_Scope):
    """The names of a text of tests. What it loads counts only in code that can run."""

    def __init__(self, code: CodeType, text: str) -> None:
        super().__init__(code, whole=False)
        lines = text.split("\n") if "@" in text else []
        waiting: dict[str, list[_Scope]] = {}  # the functions that run only if they are named
        self.tests: list[str] = []
        self.offered: list[str] = []
        for child in _children(code):
            name, scope, is_function = child.co_name, _Scope(child), child.co_flags & _IS_FUNCTION
            is_decorated = "".join(lines[child.co_firstlineno - 1 : child.co_firstlineno]).lstrip()[:1] == "@"
            self.add(scope, is_run=not is_function or is_decorated or not name.isidentifier())
            if is_function:
                waiting.setdefault(name, []).append(scope)
            elif all(each.co_name.startswith(("__", "<")) for each in _children(child)):
                self.offered.append(name)  # a class of plain records, such as the nodes of a list
            if name.startswith("test" if is_function else "Test"):
                self.tests.append(name)
        self._follow(waiting, set())
        self.tests = [name for name in dict.fromkeys(self.tests) if name[0] == "T" or name not in self.loaded]
        self._follow(waiting, {name for name in waiting if name in self.tests or name.startswith(_HOOKS)})
        self.offered += [name for name in waiting if name.isidentifier()]
        self.free = (self.loaded - self.bound | self.loaded_first) - _GIVEN
        self.imported_from_source &= self.loaded

    def _follow(self, waiting: dict[str, list[_Scope]], roots: set[str]) -> None:
        while reached := (self.loaded | roots).intersection(waiting):
            for name in reached:
                for scope in waiting.pop(name):
                    self.add(scope)


_HOOKS = ("setUp", "tearDown", "setup_", "teardown_", "load_tests")


class _Prompt:
    """A prompt's statements: the finished ones, which are its helpers, and those left to the source."""

    def __init__(self, text: str) -> None:
        self._statements: list[tuple[ast.stmt, set[str]]] = []  # each with the names that it binds
        self.left: set[str] = set()
        self.last = ""  # the name of its last statement, if that is a definition which may go on
        self._modules: dict[str, str] = {}  # by the name that an import binds
        self._tree: Any
        self._tree, is_whole = _parsed(text) if text.strip() else (None, True)
        for statement in self._tree.body if self._tree else ():
            name = self.last = getattr(statement, "name", "")
            if name and (_is_stub(statement) or (not is_whole and statement is self._tree.body[-1])):
                self.left.add(name)
                self.last = ""
            else:
                self._statements.append((statement, {name} if name else self._names_bound_by(statement)))
        self.names = {name for _, names in self._statements for name in names}

    def leave_last(self) -> str:
        self._statements.pop()
        self.left.add(self.last)
        return self.last

    def serves(self, tests: _Text) -> bool:
        """Whether tests may need its helpers: by name, or for the instances of its classes."""
        has_classes = any(type(each).__name__ not in _NO_CLASSES for each, _ in self._statements)
        return has_classes or not self.names.isdisjoint({"*", *tests.loaded})

    def helpers(self) -> CodeType | None:
        return self._compiled([each for each, _ in self._statements]) if self._statements else None

    def imports_for(self, loaded: set[str]) -> set[str]:
        """The modules that it imports for the tests, and the libraries whose objects the source may give."""
        modules = self._modules.items()
        return {module for name, module in modules if name in loaded or _is_library(module)}

    def wanted_by(self, loaded: set[str]) -> set[str]:
        """What is left to the source, and called by the helpers that tests name."""
        called = [each for each, names in self._statements if hasattr(each, "name") and names & loaded]
        if not called:
            return set()
        return _Scope(self._compiled(called)).loaded - self.names - _GIVEN

    def _compiled(self, statements: list[ast.stmt]) -> CodeType:
        self._tree.body = statements
        code: CodeType = compile(self._tree, PROMPT_FILE, "exec", dont_inherit=True)
        return code

    def _names_bound_by(self, statement: Any) -> set[str]:
        if type(statement).__name__ in ("Import", "ImportFrom"):
            paths = {
                each.asname or each.name: getattr(statement, "module", each.name) for each in statement.names
            }
            modules = {name.partition(".")[0]: (path or "").partition(".")[0] for name, path in paths.items()}
            self._modules.update(modules)
            return set(modules)
        return _Scope(self._compiled([statement]), whole=False).bound


def _parsed(prompt: str) -> tuple[Any, bool]:
    """The tree of a prompt, and whether its last statement is whole. One that stops in the middle is cut."""
    last_line = prompt.rstrip().rpartition("\n")[2]
    indent = last_line[: len(last_line) - len(last_line.lstrip())]
    for ending in ("", f"\n{indent} pass"):
        try:
            return compile(prompt + ending, PROMPT_FILE, "exec", _ONLY_AST, dont_inherit=True), not ending
        except SyntaxError:
            pass
    starts = [0, *(found.start() for found in __import__("re").finditer(r"(?m)^(@.*\n)*\w", prompt))]
    return compile(prompt[: starts[-1]] + "pass", PROMPT_FILE, "exec", _ONLY_AST, dont_inherit=True), True


def _is_stub(definition: Any) -> bool:
    """Whether a function, or a method of a class, does nothing but wait to be written."""
    kinds = [type(each).__name__ for each in definition.body]
    if type(definition).__name__ == "ClassDef":
        return any(
            _is_stub(each) for each, kind in zip(definition.body, kinds) if kind.endswith("FunctionDef")
        )
    return all(
        kind == "Pass"
        or (kind == "Expr" and type(each.value).__name__ == "Constant")
        or (
            kind == "Raise"
            and getattr(getattr(each.exc, "func", each.exc), "id", "") == "NotImplementedError"
        )
        for each, kind in zip(definition.body, kinds)
    )


def _is_library(module: str) -> bool:
    if module in _SEALABLE or module in sys.builtin_module_names:
        return False
    standard = sys.modules["os"].__file__ or ""
    return not sys.meta_path[-1].find_spec(module, [standard.rpartition("/")[0]])


def _children(code: CodeType) -> list[CodeType]:
    return [each for each in code.co_consts if type(each) is type(code)]


def _named_operations(code: CodeType) -> Iterator[tuple[str, str]]:
    """Each instruction that takes a name, and an empty pair wherever others lie between two."""
    from opcode import EXTENDED_ARG, hasname, opname

    named, high, is_adjacent = frozenset(hasname), 0, False
    shifts = {"LOAD_GLOBAL": sys.version_info >= (3, 11), "LOAD_ATTR": sys.version_info >= (3, 12)}
    for operation, argument in zip(code.co_code[::2], code.co_code[1::2]):
        if operation == EXTENDED_ARG:
            high = (high | argument) << 8
            continue
        if operation in named and (name := opname[operation]) != "LOAD_SUPER_ATTR":
            yield name, code.co_names[(high | argument) >> shifts.get(name, 0)]
            is_adjacent = True
        elif operation and is_adjacent:  # 0 is room for a cache
            yield "", ""
            is_adjacent = False
        high = 0
