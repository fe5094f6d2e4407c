"""Runs a generator for its pool alone: `pool_drawer.py GENERATOR SEED COUNT`.

A generator that uses the kit draws COUNT inputs from its recipes for the pool, and no hidden case. Any other
just runs with that seed.
"""

from __future__ import annotations

import importlib
import json
import os
import runpy
import sys
from contextlib import suppress
from random import Random
from typing import Any

_MOST_TRIES = 50


def _draw_pool(cases: Any, error: object, *_: object) -> None:
    rng = Random(f"fresh {seed}")
    for number in range(int(count) if cases._pool and not error else 0):
        draws = (cases._pool[number % len(cases._pool)](rng) for _ in range(_MOST_TRIES))
        if text := next(filter(None, draws), None):
            print(json.dumps({"name": "pool", "input": text}))


if __name__ == "__main__":
    generator, seed, count = sys.argv[1:]
    sys.path.insert(0, os.path.dirname(os.path.abspath(generator)))
    with suppress(ImportError):
        importlib.import_module("emberkit").Cases.__exit__ = _draw_pool
    sys.argv[:] = generator, seed
    runpy.run_path(generator, run_name="__main__")
