"""Sealed tests see the source's values behave as they would in one process."""

import random
from textwrap import dedent

import pytest

from tests.conftest import require

SAME = "def same(x): return x"
PAIRS = {
    "arguments changed in place": (
        "def f(grid, seen, counts): grid.pop().append(0); grid[0][0] = 1.0; seen.add(1); counts.clear()",
        """
        row, seen, counts = [2], set(), {1: 2}
        grid = [[1], row]
        f(grid, seen, counts=counts)
        assert (repr(grid), row, seen, counts) == ("[[1.0]]", [2, 0], {1}, {})
        """,
    ),
    "changed before raising": (
        "def f(x): x.append(1); raise KeyError(2)",
        "x = []\ntry: f(x)\nexcept KeyError as error: assert error.args == (2,)\nassert x == [1]",
    ),
    "identity and cycles": (
        f"{SAME}\ndef rows(): return [[]] * 2\ndef copy(x): return x[:]",
        """
        x, mark = [], object()
        x.append(x)
        assert same(x) is x and copy(x) is not x and copy(x)[0] is x and same(mark) is mark
        a, b = rows()
        assert a is b and same(same) is same and same(int) is int
        """,
    ),
    "data that both keep": (
        "class Log:\n    def __init__(self, lines): self.lines = lines\n"
        "    def add(self, line): self.lines.append(line); return len(self.lines)",
        "lines = []\nlog = Log(lines)\nlog.add(1)\nlines.append(2)\n"
        "assert log.add(3) == 3 and lines == [1, 2, 3]",
    ),
    "globals that change": (
        "count = 0\ndef tick():\n    global count\n    count += 1",
        "tick()\nassert count == 1\ntick()\nassert count == 2\nimport solution\nsolution.count = 7\ntick()\n"
        "assert solution.count == 8",
    ),
    "classes": (
        """
        class Stack:
            '''Holds things.'''
            limit = 3
            def __init__(self, *items): self.items = list(items)
            def push(self, item): self.items.append(item); return self
            def __len__(self): return len(self.items)
            def __getitem__(self, index): return self.items[index]
            def __contains__(self, item): return item in self.items
            def __repr__(self): return f"Stack{self.items}"
            def __enter__(self): return self
            def __exit__(self, kind, error, trace): self.items.clear(); return kind is KeyError
            @property
            def top(self): return self.items[-1]
            @classmethod
            def of(cls, items): return cls(*items)
        class Small(Stack): pass
        """,
        """
        import copy
        s = Stack(1)
        assert 1 in s and 2 not in s and s.push(2) is s
        assert (len(s), s.top, s[:1], list(s)) == (2, 2, [1], [1, 2])
        assert repr(s) == "Stack[1, 2]" and not Stack() and Stack.limit == 3
        assert Stack.__doc__ == "Holds things."
        assert isinstance(Small.of([1]), Stack) and type(s) is Stack and type(s).__name__ == "Stack"
        assert not hasattr(s, "other") and s != Stack(1, 2) and copy.deepcopy(s).push(3).top != s.top
        s.items.append(5)
        s.name = "mine"
        assert (s.top, s.name) == (5, "mine")
        with s:
            raise KeyError
        assert not s
        """,
    ),
    "operators": (
        """
        from dataclasses import dataclass
        @dataclass(frozen=True, order=True)
        class V:
            x: int
            def __add__(self, other): return V(self.x + getattr(other, "x", other))
            def __sub__(self, other): return V(self.x - other.x)
            def __mul__(self, factor): return V(self.x * factor)
            __rmul__ = __mul__
            def __abs__(self): return abs(self.x)
        def index(): return {V(1): [1], V(2): [2]}, frozenset([V(3)])
        """,
        """
        assert V(1) + V(2) == V(3) != V(4) and 2 * V(1) * 2 == V(4) and V(1) + 1 == V(2)
        assert abs(V(1) - V(3)) == 2
        assert sorted([V(2), V(1)]) == [V(1), V(2)] and V(1) != 1
        assert index() == ({V(1): [1], V(2): [2]}, {V(3)})
        """,
    ),
    "subclasses of data": (
        """
        from collections import namedtuple
        from enum import Enum, IntEnum
        Point = namedtuple("Point", "x y")
        class Color(Enum): RED = 1; BLUE = 2
        class Level(IntEnum): LOW = 1
        class Folded(dict):
            def __setitem__(self, key, value): super().__setitem__(key.lower(), value)
            def __getitem__(self, key): return super().__getitem__(key.lower())
        def f(): return Point(1, 2), Color.RED, Level.LOW
        """,
        """
        point, color, level = f()
        assert point == (1, 2) and point.y == 2 and point._replace(x=0) == Point(0, 2) and level + 1 == 2
        assert color is Color.RED is Color(1) is Color["RED"] and [c.name for c in Color] == ["RED", "BLUE"]
        folded = Folded()
        folded["A"] = 1
        assert folded["a"] == folded["A"] == 1 and folded == {"a": 1}
        """,
    ),
    "iterators": (
        "def count():\n    n = 0\n    while True: n += (yield n) or 1\n"
        "def doubled(xs): return (2 * x for x in xs)",
        """
        import itertools, types
        from collections.abc import Iterator
        assert list(itertools.islice(count(), 3)) == [0, 1, 2] and next(doubled(count())) == 0
        assert list(doubled(x for x in range(3))) == [0, 2, 4] and next(doubled([]), 9) == 9
        c = count()
        assert isinstance(c, Iterator) and isinstance(c, types.GeneratorType)
        assert (next(c), c.send(5)) == (0, 5)
        """,
    ),
    "exceptions": (
        """
        import json, sys
        class Short(ValueError):
            def __init__(self, by): super().__init__(f"short by {by}"); self.by = by
        def pay(): raise Short(3) from KeyError()
        def parse(): json.loads("{")
        def leave(): sys.exit(2)
        """,
        """
        import json, pytest
        with pytest.raises(Short, match="by 3") as caught:
            pay()
        assert caught.value.by == 3 and type(caught.value.__cause__) is KeyError
        assert issubclass(Short, ValueError)
        assert pytest.raises(json.JSONDecodeError, parse).value.pos == 1
        assert pytest.raises(SystemExit, leave).value.code == 2
        """,
    ),
    "callbacks and decorators": (
        """
        import functools, threading
        def retried(f):
            @functools.wraps(f)
            def again(*args):
                try: return f(*args)
                except OSError: return f(*args)
            return again
        def in_thread(f):
            thread = threading.Thread(target=f, args=[1])
            thread.start(), thread.join()
        def by(xs, key): return sorted(xs, key=key)
        """,
        """
        calls = []
        @retried
        def flaky(x):
            calls.append(x)
            if len(calls) == 1: raise TimeoutError
            return by(["bb", "a"], len)
        assert flaky(5) == ["a", "bb"] and flaky.__name__ == "flaky" and by(["10", "9"], int) == ["9", "10"]
        in_thread(calls.append)
        assert calls == [5, 5, 1]
        """,
    ),
    "context managers and built-in iterators": (
        "import contextlib\n@contextlib.contextmanager\ndef closing(log):\n    try: yield\n"
        "    except KeyError: log.append(1)\ndef apply(f, x): return map(str, f(x))",
        "log = []\nwith closing(log): raise KeyError\nassert log == [1]\n"
        "assert list(apply(reversed, [1, 2])) == ['2', '1'] and isinstance(apply(list, []), map)",
    ),
    "a callback's signature": (
        "import inspect\ndef told(f): return f.__code__.co_argcount, str(inspect.signature(f))",
        "def add(a: int, b=2, *c, d): hidden = 1\nassert told(add) == (2, '(a: int, b=2, *c, d)')",
    ),
    "modules that only the source imports": (
        "import math\nfrom datetime import datetime\nstring = 'a'\ndef f(): return datetime(2020, 1, 1)",
        "assert f() < datetime.now() and math.isclose(1, 1) and string.upper() == 'A'",
    ),
    "what the tests define for the source": (
        "def prepend(head):\n    node = ListNode(guess())\n    node.next, head.value = head, 2\n"
        "    return node",
        """
        class ListNode:
            def __init__(self, value): self.value, self.next = value, None
        def guess(): return 7
        tail = ListNode(1)
        head = prepend(tail)
        assert type(head) is ListNode and head.next is tail and (head.value, tail.value) == (7, 2)
        """,
    ),
    "printed output": (
        "import sys\ndef say(f): print('中'); f(); sys.stderr.write('e')",
        """
        import contextlib, io
        with contextlib.redirect_stdout(io.StringIO()) as out:
            with contextlib.redirect_stderr(io.StringIO()) as err:
                say(lambda: print(2))
        assert (out.getvalue(), err.getvalue()) == ("中\\n2\\n", "e")
        """,
    ),
    "numpy": (
        f"import numpy as np\n{SAME}\ncopied = np.copy\ndef scale(a): a *= 2\n"
        "def made(a): return a.T @ a, a.sum(), a.any(), a.dtype",
        """
        import numpy as np
        a = np.arange(4, dtype=np.float32).reshape(2, 2)
        scale(a[1])
        product, total, any_, dtype = made(a)
        np.testing.assert_array_equal(product, [[16, 24], [24, 37]])
        assert (type(total), total, dtype, same(np.int8)) == (np.float32, 11, "f4", np.int8)
        assert any_ is np.True_
        odd = np.array([None, [1]], object), np.array(["2020"], "M8[D]"), np.ones(2, "i4,f8")
        for array in *odd, *map(np.array, (["a", "bc"], [], 3)):
            assert repr(copied(array)) == repr(array)
        """,
    ),
    "matches and deep recursion": (
        "import re\ndef find(text): return re.search('a(.)', text)\n"
        "def depth(n): return n and 1 + depth(n - 1)",
        "import re, sys\nm = find('xab')\n"
        "assert m and isinstance(m, re.Match) and (m[1], m.span()) == ('b', (1, 3))\n"
        "sys.setrecursionlimit(10**5)\nassert depth(50_000) == 50_000",
    ),
}
VALUES = """
import array, collections as c, datetime as d, decimal, fractions, re, types
values = [
    c.Counter("aab"), c.OrderedDict(b=1, a=2), c.defaultdict(list, a=[1]), c.deque([1, [2]], 3),
    c.ChainMap({1: 2}), c.UserDict(a=1), c.UserList([1]), c.UserString("a"), array.array("h", [1]),
    bytearray(b"a"), range(1, 9, 2), {1: 2}.items(), {1: 2}.keys(), frozenset([(1, 2)]), slice(1), ...,
    fractions.Fraction(1, 3), 10**5000, 1j, decimal.Decimal("1.10"), d.date(2020, 1, 2), d.time(1),
    d.datetime(2020, 1, 2, 3, tzinfo=d.timezone.utc), d.timedelta(1), re.compile("a"),
    types.SimpleNamespace(a=[1]), "\\ud800", -0.0, float("nan"),
]
"""


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize("sealed", [None, False])
def test_values_behave_as_in_one_process(run, name, sealed):
    source, tests = map(dedent, PAIRS[name])
    result = run(source, tests=tests, sealed=sealed)
    assert (result.verdict, result.sealed) == ("AC", sealed is None), result.error or result.cases[0].stderr


@pytest.mark.parametrize("language", ["python", "pypy"])
def test_the_standard_librarys_data_crosses_both_ways(run, scheduler, language):
    require(language in scheduler.host.runtimes, language)
    source = f"{VALUES}def made(): return values\ndef shown(x): return repr(x)"
    tests = f"{VALUES}assert repr(made()) == repr(values) == shown(values) and made()[:-1] == values[:-1]"
    result = run(source, tests=tests, language=language)
    assert (result.verdict, result.sealed) == ("AC", True), result.error or result.cases[0].stderr


def test_a_librarys_objects_are_compared_as_their_data(run, scheduler):
    require("python-science" in scheduler.host.runtimes, "python-science")
    source = "import pandas\ndef f(): return pandas.DataFrame({'a': [1, 2]})"
    tests = "assert (f()['a'] >= 1).all() and (3 - f()['a']).tolist() == [2, 1] and 'a' in f()"
    result = run(source, tests=tests, language="python-science")
    assert (result.verdict, result.sealed) == ("AC", True), result.cases[0].stderr


def test_random_changes_on_either_side_are_seen_by_the_other(run):
    change = dedent("""
        def change(pool, seed):
            rng = random.Random(seed)
            for _ in range(rng.randrange(4)):
                target = rng.choice(pool)
                item = rng.choice([rng.choice(pool), [], {}, (1, [2]), 1, 1.0, True])
                if type(target) is list: target[rng.randrange(3):2] = [item]
                else: target[rng.randrange(3)] = item
                if type(item) in (list, dict): pool[rng.randrange(len(pool))] = item
    """)
    source = f"import random\n{change}def keep(given):\n    global kept\n    kept = given\n"
    source += "def theirs(seed): change(kept, seed); return repr(kept)"
    tests = f"import random\n{change}" + dedent(f"""
        for start in {random.Random(1).sample(range(10**6), 20)}:
            shared, alone = [[], {{}}, []], [[], {{}}, []]
            keep(shared)
            for number in range(start, start + 12, 2):
                change(shared, number), change(alone, number), change(alone, number + 1)
                assert theirs(number + 1) == repr(shared) == repr(alone)
    """)
    result = run(source, tests=tests)
    assert (result.verdict, result.sealed) == ("AC", True), result.error or result.cases[0].stderr


def test_the_prompts_classes_cross_as_data_however_deep(run):
    prompt = (
        "from typing import Optional\nclass ListNode:\n"
        "    def __init__(self, val=0, next=None): self.val, self.next = val, next\n\n"
        "class Solution:\n    def reverse(self, head: Optional[ListNode]):\n        "
    )
    source = (
        "last = None\n        while head: head.next, last, head = last, head, head.next\n        return last"
    )
    tests = (
        "first = head = ListNode()\nfor n in range(1, 5000): head = ListNode(n, head)\n"
        "assert Solution().reverse(head) is first and first.next.val == 1 and head.next is None"
    )
    result = run(source, prompt=prompt, tests=tests)
    assert (result.verdict, result.sealed) == ("AC", True), result.error or result.cases[0].stderr


@pytest.mark.parametrize(
    ("prompt", "source"),
    [
        ("def f(x):\n", "    return 2 * x"),
        ("def f(x):\n    y = 2 * x\n", "    return y"),
        ("def f(x):\n    return max(0,", " 2 * x)"),
        ('def f(x):\n    """Doubles."""\n', "def f(x):\n    return 2 * x"),
        ("import math\nf = max(abs, lambda x:", " 2 * x, key=lambda each: each(1))"),
        ("def f(x): return twice(x)\ndef twice(x):\n", "    return 2 * x"),
        ("def two(): return 2", "def f(x): return two() * x"),
        ("def f(x):\n    return x  # mend this\n", "def f(x): return 2 * x"),
    ],
)
def test_what_the_prompt_leaves_open_is_the_sources(run, prompt, source):
    result = run(source, prompt=prompt, tests="assert f(2) == 4")
    assert (result.verdict, result.sealed) == ("AC", True)


@pytest.mark.parametrize(
    "tests",
    [
        "from unittest.mock import patch\nwith patch('random.random', lambda: 2):\n    assert f() == 2",
        "import random as r\nr.random = lambda: 2\nassert f() == 2",
        "import random\nrandom.seed(1)\nx = f()\nrandom.seed(1)\nassert f() == x",
        "open('x', 'w').write('a')\nassert read('x') == 'a'",
        "os.environ['A'] = 'b'\nassert get('A') == 'b'",
        "import io, sys\nsys.stdin = io.StringIO('a')\nassert ask() == 'a'",
        "class Mine(Base):\n    x = 2\nassert Mine().get() == 2",
        "assert globals()['f']() < 1",
        "def test_f(monkeypatch):\n    monkeypatch.setattr('random.random', lambda: 2)\n    assert f() == 2",
    ],
)
def test_tests_that_need_the_sources_process_get_it_and_say_so(run, tests):
    source = (
        "import os, random\nf, get, ask = lambda: random.random(), os.getenv, input\n"
        "def read(name): return open(name).read()\nclass Base:\n    def get(self): return self.x"
    )
    result = run(source, tests=tests)
    assert (result.verdict, result.sealed) == ("AC", False), result.error or result.cases[0].stderr
    assert run(source, tests=tests, sealed=True).verdict != "AC"


def test_the_source_has_no_say_in_whether_tests_are_sealed(run):
    source = "from unittest.mock import patch\nimport random\nrandom.seed(1)\nf = lambda: open and 1"
    assert run(source, tests="# mock, seed, open\nassert f() == 1, 'import os'").sealed


def test_a_failure_shows_both_sides(run):
    result = run("print('a')\ndef f():\n    print('c')\n    return 1 / 0", tests="print('b')\nf()")
    (case,) = result.cases
    assert (case.verdict, case.stdout, case.error.type, case.error.line) == (
        "RE",
        b"a\nb\nc\n",
        "ZeroDivisionError",
        4,
    )
    assert str(case.message) == "Line 2 of the tests failed: f()"
    assert case.stderr.endswith(b'"solution.py", line 4, in f\nZeroDivisionError: division by zero\n')


@pytest.mark.parametrize(
    ("body", "tests", "verdict"),
    [
        ("while True: pass", "f()", "TLE"),
        ("import time; time.sleep(5)", "f()", "TLE"),
        ("while True: yield", "for _ in f(): pass", "TLE"),
        ("return bytearray(b'x') * (100 << 20)", "f()", "MLE"),
        ("for _ in range(40): print('x' * (1 << 20))", "f()", "OLE"),
        ("import os; os.close(3)\n    while True: pass", "f()", "RE"),
        ("import threading; threading.Timer(5, id, [0]).start()", "f()", "AC"),
        ("pass", "for _ in range(8000): f()", "AC"),  # passing values is not charged to the source
    ],
)
def test_limits_hold_for_the_source(run, body, tests, verdict):
    time_limit_ms = 5000 if verdict in ("MLE", "OLE") else 100  # on a busy host, fresh memory is slow
    result = run(f"def f():\n    {body}", tests=tests, time_limit_ms=time_limit_ms, memory_limit_mb=64)
    assert result.verdict == verdict
