"""Input validators in the Checktestdata language. The package `checktestdata` turns them into Python."""

from importlib.resources import files
from typing import TYPE_CHECKING

from judge.model.problem import Source
from judge.sandbox.model import MIB, CompileError, Limits
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

CHECKTESTDATA = ".ctd"

_LIMITS = Limits(cpu_ms=10_000, memory_bytes=512 * MIB, output_bytes=16 * MIB)
_TRANSLATOR = """
import sys
from checktestdata.parser import ParserException, parse
from checktestdata.tokenizer import tokenize

sys.setrecursionlimit(100_000)
try:
    print(parse(tokenize(sys.stdin.buffer.read())).python_code(standalone=True))
except ParserException as error:
    sys.exit(f"{error.token.line}:{error.token.column} {error}")
"""


def is_checktestdata(source: Source) -> bool:
    return source.entry.lower().endswith(CHECKTESTDATA)


def to_python(slot: "Slot", script: str) -> str:
    """A Python program that exits with 42 on the inputs that the script accepts. Raises CompileError.

    The script comes from an upload, so even its parser runs in the sandbox.
    """
    modules = (each for each in files("checktestdata").iterdir() if each.name.endswith(".py"))
    library = {f"checktestdata/{each.name}": each.read_text("utf-8") for each in modules}
    translator = slot.compile_folder(
        DEFAULT_LANGUAGE, "translate.py", library | {"translate.py": _TRANSLATOR}
    )
    run = slot.run(translator, script.encode(), _LIMITS)
    if run.exit_code or run.stopped:
        cause = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CompileError(cause or "The script is too large or too deeply nested.")
    return run.stdout.decode()
