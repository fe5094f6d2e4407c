"""Go. A build calls its compiler and its linker, since the command `go` would write to its cache."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from judge.languages.advice import CONFINED, DIVIDED_BY_ZERO, FULL_WIDTH, NO_SUCH_LIBRARY, OUT_OF_BOUNDS
from judge.languages.c_like import without_literals
from judge.languages.go_packages import GoPackages
from judge.languages.language import Language
from judge.languages.probing import ask, cache_folder, existing, located, with_libraries
from judge.model.messages import Message, msg
from judge.sandbox.model import RunResult
from judge.sandbox.toolchain import EXECUTABLE, OUT_OF_MEMORY, OUT_OF_STACK, Plan, Recipe, Toolchain

AS_TESTS = "-test"  # our own option: the program is its functions TestXxx, as under `go test`

_ENTRY = "solution.go"
_SELF_TEST = """
package main
import "fmt"
func main() {
    var a, b int
    fmt.Scan(&a, &b)
    fmt.Println(a + b)
}
"""
# A run has one processor. The benchmarks give this to their cold runs.
TUNING = {"GOMAXPROCS": "1"}
_IMPORTS, _ARCHIVE, _TESTED, _TESTER = "_imports", "_main.a", "_tested.a", "_tester.go"
_TEST = re.compile(r"^[ \t]*func\s+(Test(?![a-z]|Main\b)\w*)\s*\(", re.MULTILINE)
_RUNS_TESTS = """package main
import ("testing"; tested "solution")
func main() {
    all := func(pattern, name string) (bool, error) { return true, nil }
    testing.Main(all, []testing.InternalTest{%s}, nil, nil)
}
"""


@dataclass(frozen=True, kw_only=True)
class Go(Toolchain):
    packages: GoPackages

    def plan(self, plan: Plan, is_cancelled: Callable[[], bool]) -> Plan:
        sources = [text for name, text in plan.files.items() if name == plan.entry or name.endswith(".go")]
        if AS_TESTS not in plan.options:
            return plan._replace(added={_IMPORTS: self.packages.config_for(sources, is_cancelled)})
        # With no test, `tested` is not used, and the build fails: that must never pass.
        names = _TEST.findall(without_literals(plan.files[plan.entry].decode(), backticks=True))
        tester = (_RUNS_TESTS % "".join(f'{{"{name}", tested.{name}}},' for name in names)).encode()
        imports = self.packages.config_for([*sources, tester], is_cancelled)
        compile_, link = self.build
        tested = tuple({"main": "solution", _ARCHIVE: _TESTED}.get(word, word) for word in compile_)
        return plan._replace(
            commands=[tested, (*compile_[:-1], _TESTER), link],
            added={_IMPORTS: imports + f"packagefile solution={_TESTED}\n".encode(), _TESTER: tester},
        )

    def explain(self, message: str) -> str:
        if _TESTER in message and "not used" in message:
            return "error: there is no function TestXxx(t *testing.T)"
        return super().explain(message)


def _find(recipe: Recipe, folder: Path) -> Go:
    """The recipe's library is a module's folder. Its packages and those that it requires can be imported."""
    if len(recipe.libraries) > 1:
        raise OSError("give it one module as its library, and let that one require the others")
    module = existing(recipe.libraries[0]) if recipe.libraries else None
    offline = {"GOTOOLCHAIN": "local", "GOPROXY": "off", "GOFLAGS": "", "GOWORK": "off", "CGO_ENABLED": "0"}
    cache = str(cache_folder("go") or folder)
    # A version manager's script needs the user's environment.
    asking = [located(recipe.command[0]), "env", "GOROOT", "GOTOOLDIR", "GOVERSION", "GOMODCACHE"]
    root, tools, version, modules = ask(asking, {**os.environ, **offline, "GOCACHE": cache}).splitlines()
    environment = {**offline, "GOROOT": root, "GOCACHE": cache, "GOMODCACHE": modules, "GOENV": "off"}
    go = next(filter(os.path.exists, [f"{root}/bin/go"]), asking[0])
    compiler, linker = f"{tools}/compile", f"{tools}/link"
    compiling = "-p", "main", "-complete", "-pack", "-dwarf=false", "-trimpath={folder}", *recipe.command[1:]
    return Go(
        version=version.split()[0].removeprefix("go"),
        build=(
            (compiler, *compiling, "-importcfg", _IMPORTS, "-o", _ARCHIVE, "{sources}"),
            (linker, "-s", "-w", "-linkmode=internal", "-importcfg", _IMPORTS, "-o", EXECUTABLE, _ARCHIVE),
        ),
        # Before Go 1.20, the standard library comes compiled.
        build_reads=[*with_libraries([compiler, linker]), cache, f"{root}/pkg"],
        build_environment={**TUNING, "GOROOT": root, "GOGC": "off", "GOMEMLIMIT": "400MiB"},
        suffixes=(".go",),
        noise=re.compile(r"(?<![\w.])\./| \((?:file not found|open : no such file or directory)\)"),
        # The collector then works harder near the limit, so that garbage is no cause for MLE.
        run_environment={**TUNING, "GOMEMLIMIT": "{soft_kb}KiB"},
        sizes=lambda memory_mb: {"soft_kb": memory_mb * 1024 * 7 // 8},
        failures={
            OUT_OF_STACK: re.compile(rb"^fatal error: stack overflow", re.MULTILINE),
            OUT_OF_MEMORY: re.compile(rb"^fatal error: (runtime: )?out of memory", re.MULTILINE),
            "panic": re.compile(rb"^(panic|fatal error): ", re.MULTILINE),
        },
        failed_line=re.compile(rb"^\t(?:\./)?solution\.go:(\d{1,9})", re.MULTILINE),
        packages=GoPackages(go, environment | {"TMPDIR": str(folder.parents[1])}, module),
    )


NIL = msg(
    "hint_go_nil",
    "Your program uses a nil pointer, or writes to a map that was not made. Create it with make.",
)
DEADLOCK = msg(
    "hint_go_deadlock",
    "All of your goroutines wait for each other. "
    "Look for a channel that nobody sends to, receives from or closes.",
)
NOT_FLUSHED = msg(
    "hint_go_not_flushed",
    "Your program prints through a bufio.Writer, which holds output back. Call its Flush() at the end.",
)
PRINTED_TO_STDERR = msg(
    "hint_go_println", "Go's built-in print and println write to stderr. Use fmt.Print or fmt.Println."
)
UNUSED = msg("hint_go_unused", "Go refuses an import or a variable that is never used. Remove it, or use it.")
NO_MAIN = msg("hint_go_main", "A Go program begins with package main, and has a func main().")
_BY_MESSAGE = {
    re.compile(rb"index out of range|slice bounds out of range"): OUT_OF_BOUNDS,
    re.compile(rb"integer divide by zero"): DIVIDED_BY_ZERO,
    re.compile(rb"nil pointer dereference|entry in nil map"): NIL,
    re.compile(rb"all goroutines are asleep"): DEADLOCK,
    re.compile(rb"operation not permitted|permission denied"): CONFINED,
}
_BY_ERROR = {
    re.compile(r"(invalid|illegal) character U\+(00A0|20|30|FF)"): FULL_WIDTH,
    re.compile(r"could not import|can't find import"): NO_SUCH_LIBRARY,
    re.compile(r"(declared|imported) (and|but) not used"): UNUSED,
    re.compile(
        r"main is undeclared|not package main|package statement must be first|main\.main not defined"
    ): NO_MAIN,
}
_BUILT_IN_PRINT = re.compile(r"(?<![\w.])print(?:ln)?\(")


def _advise(run: RunResult, source: str) -> Message | None:
    return next((hint for words, hint in _BY_MESSAGE.items() if words.search(run.stderr)), None)


def _advise_on_output(output: bytes, source: str) -> Message | None:
    code = "" if output else without_literals(source, backticks=True)
    if "bufio.NewWriter" in code and "Flush" not in code:
        return NOT_FLUSHED
    return PRINTED_TO_STDERR if _BUILT_IN_PRINT.search(code) and "os.Stdout" not in code else None


def _advise_on_compiling(message: str, source: str) -> Message | None:
    first = message.partition("\n")[0]
    return next((hint for words, hint in _BY_ERROR.items() if words.search(first)), None)


GO = Language(
    name="go",
    title="Go",
    family="go",
    endings=(".go",),
    entry=_ENTRY,
    icpc_codes=("go",),
    editor_mode="go",
    lexer="go",
    skeleton=(
        'package main\n\nimport (\n    "bufio"\n    "fmt"\n    "os"\n)\n\nfunc main() {\n'
        "    in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)\n    defer out.Flush()\n"
        "    var n int\n    fmt.Fscan(in, &n)\n    \n}\n"
    ),
    command=("go",),
    install="install the package golang-go, or put the bin folder of Go, such as /usr/local/go/bin, on PATH",
    runtime=lambda name, command: Recipe(
        name, entry=_ENTRY, self_test=_SELF_TEST, command=tuple(command), find=_find
    ),
    client_options=re.compile(AS_TESTS),
    telltale=re.compile(r"^package main[ \t]*\r?$|^func main\(\)", re.MULTILINE),
    error_line=re.compile(r"^solution\.go:(\d{1,9}):", re.MULTILINE),
    advise=_advise,
    advise_on_output=_advise_on_output,
    advise_on_compiling=_advise_on_compiling,
    prompt=re.compile(r'fmt\.Print(?:ln|f)?\("(?P<text>[^"%\\\n]{3,200})(?:\\n)?"\)\s{0,99}fmt\.F?[Ss]can'),
)
