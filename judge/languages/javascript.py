"""JavaScript, on Node.js."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from judge.languages.advice import CONFINED, FULL_WIDTH, NO_SUCH_LIBRARY
from judge.languages.c_like import without_literals
from judge.languages.language import Language
from judge.languages.probing import ask, existing, located, with_libraries
from judge.model.messages import Message, msg
from judge.sandbox.model import RunResult
from judge.sandbox.toolchain import OUT_OF_MEMORY, OUT_OF_STACK, PROGRAM, Plan, Recipe, Toolchain

_ENTRY = "solution.js"
_ENDINGS = (".js", ".mjs", ".cjs")
_SELF_TEST = 'const [a, b] = require("fs").readFileSync(0, "utf8").split(" ");\nconsole.log(+a + +b);\n'
# A run has one processor. The benchmarks give these to their cold runs.
TUNING = ("--v8-pool-size=1",)
# Strings keep the hashes that Node was built with. A cold run would lose by this: any option of V8's voids
# the code that Node has cached, which our limits do anyway.
_NO_REHASH = "--no-rehash-snapshot"
_CONSOLE = Path(__file__).with_name("console.cjs")
_MEMORY = ("--max-old-space-size={memory_mb}", "--max-semi-space-size={semi_mb}", "--stack-size={stack_kb}")
_LARGEST_SEMI_MB = 16
_LARGEST_STACK_MB = 1024
_OWN_MB = 48
_ERRORS = ("TypeError", "RangeError", "ReferenceError", "SyntaxError", "AssertionError", "Error")
_FAILURES = {
    OUT_OF_STACK: re.compile(rb"^RangeError: Maximum call stack size exceeded", re.MULTILINE),
    OUT_OF_MEMORY: re.compile(
        rb"JavaScript heap out of memory|Fatal JavaScript (out of memory|invalid size)"
        rb"|^RangeError: Array buffer allocation failed",
        re.MULTILINE,
    ),
    **{name: re.compile(rb"^%b\b" % name.encode(), re.MULTILINE) for name in _ERRORS},
}
_IMPORTS = re.compile(r"""^(?:import(?:[ \t]+[\w"]|[ \t]*[{*"])|export[ \t]+[\w{*])""", re.MULTILINE)


class Node(Toolchain):
    def plan(self, plan: Plan, is_cancelled: Callable[[], bool]) -> Plan:
        """Gives a module the ending of one. An old Node would not run it, and a new one not check it."""
        code = without_literals(plan.files[plan.entry].decode(), backticks=True)
        if not (plan.entry.endswith(".js") and _IMPORTS.search(code)):
            return plan
        files, entry = dict(plan.files), f"{plan.entry.removesuffix('.js')}.mjs"
        files[entry] = files.pop(plan.entry)
        return plan._replace(entry=entry, files=files)


def _find(recipe: Recipe, folder: Path) -> Node:
    """The recipe's libraries are folders of packages, such as a node_modules."""
    # A version manager's script needs the user's environment.
    asking = [located(recipe.command[0]), "-p", "process.versions.node + ' ' + process.execPath"]
    version, node = ask(asking, os.environ).splitlines()[-1].split(" ", 1)
    packages = [existing(each) for each in recipe.libraries]
    # Debian keeps parts of Node itself in the second.
    reads = [*with_libraries([node]), str(Path(node).parents[1] / "share/nodejs"), *packages]
    environment = {"OPENSSL_CONF": os.devnull, "NODE_PATH": ":".join(packages)}
    command = (node, *TUNING, *recipe.command[1:])
    with suppress(OSError):
        ask([node, _NO_REHASH, "--check", os.devnull])
        command += (_NO_REHASH,)
    (console := folder / _CONSOLE.name).write_bytes(_CONSOLE.read_bytes())
    console.chmod(0o644)
    return Node(
        version=version,
        build=((*command, "--check", "{entry}"),),
        build_reads=reads,
        build_environment=environment,
        product=None,
        noise=re.compile(r"^(?:    at |Node\.js v).*\n?", re.MULTILINE),
        run=(*command, *_MEMORY, f"--require={console}", "--preserve-symlinks-main", PROGRAM),
        run_reads=reads,
        run_environment=environment,
        looks_for_itself=re.compile(rb"""__dirname|__filename|import\.meta|argv\[1\]|["'`]\./"""),
        sizes=lambda memory_mb: {
            "semi_mb": _semi_mb(memory_mb),
            "stack_kb": min(memory_mb, _LARGEST_STACK_MB) * 1024,
        },
        own_ms=200,
        own_mb=lambda memory_mb: _OWN_MB + 3 * _semi_mb(memory_mb),
        failures=_FAILURES,
        failed_line=re.compile(rb"/solution\.m?js:(\d{1,9})"),
    )


def _semi_mb(memory_mb: int) -> int:
    """Returns the size of each of the three spaces for young objects."""
    return max(1, min(memory_mb // 16, _LARGEST_SEMI_MB))


NO_SUCH_READER = msg(
    "hint_js_reader",
    "Node.js has no prompt(), readline() or print(). Read the input with "
    "require('fs').readFileSync(0, 'utf8'), and write with console.log().",
)
UNDEFINED = msg(
    "hint_js_undefined",
    "Your program uses a value that is undefined or null. Look for an index past the end of an array, "
    "a row that was never made, or a line that the input does not have.",
)
MIXED_BIGINT = msg(
    "hint_js_bigint",
    "Your program mixes a BigInt with an ordinary number. Write constants as 1n, or convert with BigInt().",
)
REQUIRE_IN_MODULE = msg(
    "hint_js_module",
    "A program that uses import cannot call require. Load everything in one of the two ways.",
)
PRINTED_BIGINT = msg(
    "hint_js_printed_bigint", "console.log writes a BigInt with an n at its end. Print String(value) instead."
)
PRINTED_NAN = msg(
    "hint_js_printed_nan",
    "Your program prints NaN or undefined. Look for an index past the end of an array, and for empty strings "
    "from splitting the input: trim it, and split on /\\s+/.",
)
_BY_MESSAGE = {
    re.compile(rb"ReferenceError: (prompt|readline|readLine|print|alert) is not defined"): NO_SUCH_READER,
    re.compile(rb"ReferenceError: require is not defined"): REQUIRE_IN_MODULE,
    re.compile(rb"TypeError: Cannot (read|set) propert"): UNDEFINED,
    re.compile(rb"TypeError: Cannot mix BigInt"): MIXED_BIGINT,
    re.compile(rb"Cannot find (module|package)"): NO_SUCH_LIBRARY,
    re.compile(rb"\b(EPERM|EACCES)\b"): CONFINED,
}
_BIGINT = re.compile(rb"\dn\s")
_NOT_A_NUMBER = re.compile(rb"\b(NaN|undefined)\b")


def _advise(run: RunResult, source: str) -> Message | None:
    return next((hint for words, hint in _BY_MESSAGE.items() if words.search(run.stderr)), None)


def _advise_on_output(output: bytes, source: str) -> Message | None:
    if "BigInt" in source and _BIGINT.search(output):
        return PRINTED_BIGINT
    found = _NOT_A_NUMBER.search(output)
    return PRINTED_NAN if found and not re.search(rf"""["'`]{found[0].decode()}""", source) else None


def _advise_on_compiling(message: str, source: str) -> Message | None:
    """The message quotes a line, and marks the place on the next."""
    marked = re.search(
        r"^(.*)\n([ \t]*)\^*\n+SyntaxError: Invalid or unexpected token", message, re.MULTILINE
    )
    return FULL_WIDTH if marked and not marked[1][len(marked[2]) :][:1].isascii() else None


JAVASCRIPT = Language(
    name="javascript",
    title="JavaScript",
    family="javascript",
    endings=_ENDINGS,
    entry=_ENTRY,
    icpc_codes=("javascript",),
    editor_mode="javascript",
    lexer="javascript",
    skeleton='const lines = require("fs").readFileSync(0, "utf8").trim().split("\\n");\n\n',
    command=("node",),
    install="install the package nodejs",
    runtime=lambda name, command: Recipe(
        name, entry=_ENTRY, self_test=_SELF_TEST, command=tuple(command), find=_find
    ),
    is_compiled=False,
    telltale=re.compile(
        r"""^[ \t]*console\.log\(|^(?:const|let|var) .{1,99}= ?require\(["']""", re.MULTILINE
    ),
    error_line=re.compile(r"^(?:file://)?solution\.m?js:(\d{1,9})$", re.MULTILINE),
    advise=_advise,
    advise_on_output=_advise_on_output,
    advise_on_compiling=_advise_on_compiling,
    prompt=re.compile(r"""\.question\(\s{0,99}(["'`])(?P<text>[^\\\n]{3,200}?)\1"""),
)
