"""Compiles texts of tests, and learns what each needs. The text is hostile, so that is done in the sandbox.

A trainer sends the same tests with many sources, and generated ones take longer to compile than to run, so
plans are kept. `judge/sandbox/inside/testing/planner.py` is the other half.
"""

import io
import marshal
import threading
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import TYPE_CHECKING, Any, NamedTuple

from cachetools import LRUCache

from judge.model.messages import MessageError, msg
from judge.sandbox.inside.protocol import MARSHAL_VERSION
from judge.sandbox.inside.testing import records
from judge.sandbox.model import MIB, Limits, Profile, Program
from judge.sandbox.runtimes import Runtime

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_LIMITS = Limits(cpu_ms=30_000, memory_bytes=2048 * MIB, output_bytes=64 * MIB)
_TOGETHER_CHARS = 128 * 1024  # which compile in a moment
_CACHE_BYTES = 128 * MIB
_MODULES = {"numpy": "numpy", "unittest": "unittest", "mock": "unittest.mock"}

IGNORES_SOURCE = msg(
    "tests_ignore_source",
    "The tests never use the source, so any source would pass. Check that they call it, and that each "
    "function which does is called, or is named test_… and has no arguments.",
)


class FaultyTests(MessageError):
    """The tests can judge no source."""


class Tests(NamedTuple):
    """One text of an item's tests."""

    language: str
    prompt: str
    text: str


class Plan(NamedTuple):
    findings: frozenset[str]
    body: bytes  # marshalled for the child, and never loaded outside the sandbox; or the compiler's complaint

    @property
    def needs_process(self) -> bool:
        """Whether the tests work only in the source's process."""
        return records.NEEDS_PROCESS in self.findings

    @property
    def imports(self) -> str:
        """Statements that import what is worth preloading for the tests."""
        return "".join(f"import {module}\n" for word, module in _MODULES.items() if word in self.findings)


_plans = LRUCache[tuple[object, bytes], Plan](_CACHE_BYTES, lambda plan: len(plan.body) + 1024)
_lock = threading.Lock()


def plan_of(slot: "Slot", tests: Tests) -> Plan:
    """Raises FaultyTests if they do not compile, or cannot reach the source."""
    plan = _kept(slot, tests) or _make(slot, [tests])[0]
    if records.FAULTY in plan.findings:
        cause = plan.body.decode(errors="replace").strip()
        raise FaultyTests(msg("tests_do_not_compile", "The tests do not compile: {cause}", cause=cause))
    if records.USES_SOURCE not in plan.findings:
        raise FaultyTests(IGNORES_SOURCE)
    return plan


def plan_together(slot: "Slot", several: Iterable[Tests]) -> None:
    """Plans short texts of one user ahead, in few processes, since a process costs more than such a text."""
    short = [each for each in dict.fromkeys(several) if len(each.prompt + each.text) <= _TOGETHER_CHARS // 16]
    for group in _groups([each for each in short if not _kept(slot, each)]):
        _make(slot, group)


def tests_program(runtime: Runtime, imports: str, *arguments: Any) -> Program:
    """A program for `tester.test`, with no source. `imports` are statements that choose its zygote."""
    preload = runtime.preload_for(f"import typing\n{imports}")  # most prompts do, and one zygote serves all
    code = marshal.dumps(arguments, MARSHAL_VERSION)
    return Program(runtime.name, preload, runtime.entry, {runtime.entry: b""}, code)


def _groups(several: list[Tests]) -> Iterator[list[Tests]]:
    group, chars = list[Tests](), 0
    for tests in several:
        if group and (chars > _TOGETHER_CHARS or tests.language != group[0].language):
            yield group
            group, chars = [], 0
        group.append(tests)
        chars += len(tests.prompt) + len(tests.text)
    if len(group) > 1:
        yield group


def _make(slot: "Slot", group: list[Tests]) -> list[Plan]:
    """Returns the plans of the first few, and of all unless the planner passes a limit."""
    texts = [(each.prompt.removeprefix("\ufeff"), each.text.removeprefix("\ufeff")) for each in group]
    planner = tests_program(slot.host.runtimes[group[0].language], "", records.PLANNER)
    run = slot.run(planner, marshal.dumps(texts, MARSHAL_VERSION), _LIMITS, profile=Profile.TOOL)
    if run.exit_code or run.stopped:
        return [Plan(frozenset([records.FAULTY]), run.stderr or b"they are too large or too deeply nested")]
    output, plans = io.BytesIO(run.stdout), []
    for tests in group:
        *findings, length = output.readline().decode().split()
        plans.append(plan := Plan(frozenset(findings), output.read(int(length))))
        with _lock:
            _plans[_key(slot, tests)] = plan
    return plans


def _kept(slot: "Slot", tests: Tests) -> Plan | None:
    key = _key(slot, tests)
    with _lock:
        return _plans.get(key)


def _key(slot: "Slot", tests: Tests) -> tuple[object, bytes]:
    return slot.host, blake2b(marshal.dumps(tuple(tests), MARSHAL_VERSION)).digest()
