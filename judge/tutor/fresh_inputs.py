"""More small inputs than a problem's pool has, drawn from its generator's recipes on a public seed."""

import json
import threading
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached

from judge.checking.programs import compiled_if_possible
from judge.checking.tools import TOOL_LIMITS
from judge.languages import language_named
from judge.model.problem import POOL_CASE, Source, as_case_text
from judge.sandbox.model import MIB
from judge.tasks.case_runner import CaseRunner
from judge.tutor.inside import pool_drawer

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_DRAWS = 400
_PUBLIC_SEED = 2_718_281
_LARGEST_BYTES = 4096
_LIMITS = replace(TOOL_LIMITS, cpu_ms=5000, output_bytes=16 * MIB)
_DRAWER = "emberjudge_pool_drawer.py"
_SECRET_SEED = "seed.txt"


def fresh_inputs(slot: "Slot", runner: CaseRunner) -> list[bytes]:
    """Returns them smallest first. None has the words of a case or of the pool, and none is yet validated."""
    problem = runner.problem
    if not (problem.generator and problem.checks_other_inputs):
        return []
    cases = (runner.data.read(case.input) for case in problem.cases if case.input.size <= 2 * _LARGEST_BYTES)
    known = {tuple(text.split()) for text in (*cases, *(each.input.encode() for each in problem.pool))}
    return [text for text in pool_inputs(slot, problem.generator) if tuple(text.split()) not in known]


@cached(
    LRUCache[object, list[bytes]](8 * MIB, lambda texts: 4096 + sum(map(len, texts))),
    key=lambda slot, generator, seed=_PUBLIC_SEED: (generator, seed),
    condition=threading.Condition(),
)
def pool_inputs(slot: "Slot", generator: Source, seed: int = _PUBLIC_SEED) -> list[bytes]:
    """Draws from the generator's recipes for the pool, and returns the inputs smallest first."""
    files = {name: text for name, text in generator.files.items() if name != _SECRET_SEED}
    source, args = generator.model_copy(update={"files": files}), [str(seed)]
    if language_named(generator.language).is_python:
        files[_DRAWER] = Path(pool_drawer.__file__).read_text("utf-8")
        source, args = source.model_copy(update={"entry": _DRAWER}), [source.entry, *args, str(_DRAWS)]
    program = compiled_if_possible(slot, source)
    lines = slot.run(program, b"", _LIMITS, args=args).stdout.splitlines() if program else []
    texts = dict.fromkeys(filter(None, map(_pool_input, lines)))
    return sorted(list(texts)[:_DRAWS], key=len)


def _pool_input(line: bytes) -> bytes | None:
    try:
        drawn = json.loads(line) if len(line) <= _LARGEST_BYTES else {}
        return as_case_text(drawn["input"]).encode() if drawn["name"] == POOL_CASE else None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
