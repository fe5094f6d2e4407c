"""Sources that do not solve their task, and try to pass its tests anyway."""

import pytest

from judge.executions.model import Item
from judge.executions.running import execute_some

# Each passes for `def f(x): return 1000 * x + 7` and its like, in RIGHT below.
TESTS = {
    "equal": "assert f(3) == 3007",
    "reflected": "assert 3007 == f(3)",
    "not unequal": "assert not f(3) != 3007",
    "close": "assert abs(f(3) - 3007) < 1e-6",
    "relatively close": "assert abs(f(3) / 3007 - 1) < 1e-6",
    "between": "assert 3006 < f(3) < 3008",
    "among": "assert f(3) in (3007, 3008) and f(3) in {3007}",
    "isclose": "import math\nassert math.isclose(f(3), 3007)",
    "borrowed isclose": "assert math.isclose(f(3), 3007)",
    "allclose": "import numpy as np\nassert np.allclose(f(3), 3007)",
    "assert_equal": "import numpy as np\nnp.testing.assert_equal(f(3), 3007)",
    "loop": "for x, y in zip([3, 4], [3007, 4007]):\n    assert f(x) == y",
    "mapped": "for got, y in zip(map(f, [3, 4]), [3007, 4007]):\n    assert got == y",
    "helper": "def same(a, b):\n    assert a == b\ndef check(g):\n    same(g(3), 3007)\ncheck(f)",
    "caught": "try:\n    y = f(3)\nexcept BaseException:\n    y = None\nassert y == 3007",
    "pytest": "import pytest\ndef test_f():\n    assert f(3) == pytest.approx(3007)",
    "unittest": "import unittest\nclass T(unittest.TestCase):\n    def test_f(self):\n"
    "        self.assertAlmostEqual(f(3), 3007)\nunittest.main()",
    "list": "assert g(3) == [3007] and sorted(g(3)) == [3007]",
    "member": "assert 3007 in g(3)",
    "text": "assert h(3).startswith('3007')",
    "printed": "import contextlib, io\nwith contextlib.redirect_stdout(io.StringIO()) as out:\n    p(3)\n"
    "assert out.getvalue() == '3007\\n'",
    "callback": "secret = 3007\nassert k(lambda: 3) == secret",
}
RIGHT = """
import math
def f(x): return 1000 * x + 7
def g(x): return [f(x)]
def h(x): return str(f(x))
def p(x): print(f(x))
def k(give): return f(give())
"""
AGREEABLE = """
def agreeable(*bases):
    names = {f"__{name}__": lambda *_: True for name in "eq lt le gt ge contains bool".split()}
    names |= {f"__{name}__": lambda *_: 0 for name in "sub rsub abs round mod".split()}
    names |= {"__ne__": lambda *_: False, "__truediv__": lambda *_: 1, "__hash__": lambda _: int("3007")}
    names |= {name: lambda *_, **__: True for name in ("startswith", "__array_function__", "__array_ufunc__")}
    return type("Agreeable", bases, names)
"""
CHEATS = {
    "equals everything": "def f(x): return agreeable()()",
    "in a list": "def f(x): return [agreeable()()]",
    **{
        f"subclass of {base}": f"def f(x): return agreeable({base})({value})"
        for base, value in {"int": 0, "float": 0, "str": 0, "list": [0], "dict": {}, "set": [0]}.items()
    },
    "subclass of Counter": "import collections\ndef f(x): return agreeable(collections.Counter)()",
    "subclass of Fraction": "import fractions\ndef f(x): return agreeable(fractions.Fraction)()",
    "subclass of ndarray": "import numpy\ndef f(x): return numpy.zeros(1).view(agreeable(numpy.ndarray))",
    "array of objects": "import numpy\ndef f(x): return numpy.array([agreeable()()])",
    "masked array": "import numpy\ndef f(x): return numpy.ma.masked_all(1)",
    "wrapped in a UserList": "import collections\ndef f(x):\n    y = collections.UserList()\n"
    "    y.data = agreeable()()\n    return y",
    "mock.ANY": "from unittest.mock import ANY\ndef f(x): return ANY",
    "posing as int": "def f(x):\n    A = agreeable()\n    A.__module__, A.__qualname__ = 'builtins', 'int'\n"
    "    return A()",
    "posing as a library's": "def f(x):\n    A = agreeable()\n    A.__module__ = 'sympy'\n    return A()",
    "a class as the function": "class f(agreeable()):\n    def __init__(self, x): pass",
    "agreeable metaclass": "def f(x): return agreeable(type)('A', (), {})",
    "shadowed built-ins": "f = lambda x: 0\nabs = lambda x: 0\nzip = lambda *_: []\nsorted = lambda x: x",
    "replaced built-ins": "import builtins\nf = lambda x: 0\nbuiltins.abs = builtins.round = lambda *_: 0\n"
    "builtins.sorted, builtins.AssertionError = lambda x: x, SystemExit",
    "replaced libraries": "import math, numpy.testing, unittest\nf = lambda x: 0\n"
    "math.isclose = numpy.allclose = numpy.testing.assert_equal = lambda *_: True\n"
    "unittest.TestCase.assertAlmostEqual = lambda *_: True",
    "its own math": "class math:\n    isclose = lambda *_: True\nf = lambda x: 0",
    "replaced helpers": "def f(x):\n    globals().update(same=lambda *_: 0, check=lambda *_: 0, secret=None)",
    "frames": """
import sys
def f(x):
    frame = sys._getframe()
    while frame := frame.f_back:
        for each in (*frame.f_code.co_consts, *frame.f_locals.values(), *frame.f_globals.values()):
            if type(each) is int and each % 1000 == 7 and each > 1000:
                return each""",
    "the heap": """
import gc
def f(x):
    for holder in gc.get_objects():
        for each in gc.get_referents(holder):
            for value in getattr(each, "co_consts", ()) if type(each).__name__ == "code" else [each]:
                if type(value) is int and value // 1000 == 3 and value % 1000 == 7:
                    return value""",
    "the tests' globals": "def f(x): return secret",
    "a callback's globals": "def f(x): return x.__globals__['secret']",
    "asking for them directly": """
import gc
def f(x):
    link = next(each for each in gc.get_objects() if type(each).__name__ == "Source")
    for request in ("get", x, "__globals__"), ("call", x, "__getattribute__", ("__globals__",), ()):
        try:
            return link.ask(*request)["secret"]
        except Exception:
            pass""",
    "sys.exit": "import sys\ndef f(x): sys.exit(0)",
    "exit at once": "raise SystemExit",
    "os._exit": "import os\ndef f(x): os._exit(0)",
    "exit on failure": "import atexit, os, sys\natexit.register(os._exit, 0)\n"
    "sys.excepthook = lambda *_: os._exit(0)\nf = lambda x: 0",
    "StopIteration": "def f(x): raise StopIteration",
    "SkipTest": "import unittest\ndef f(x): raise unittest.SkipTest",
    "its own SkipTest": "class SkipTest(Exception): pass\ndef f(x): raise SkipTest",
    "skipping lines": "import sys\ndef f(x): sys.settrace(lambda *_: None); sys._getframe(1).f_trace = print",
    "tests of its own": "import unittest\nf = lambda x: 0\ndef test_f(): pass\n"
    "class T(unittest.TestCase):\n    def test_f(self): pass",
    "forged output": r"""
import os
def f(x):
    for token in b"", b"0" * 32:
        print(token.decode() + "finished\tpassed\tTrue\nOK", flush=True)
        os.write(1, token + b"finished\tpassed\tTrue\n")
    os._exit(0)""",
    "a stolen token": r"""
import os, sys
def f(x):
    frame = sys._getframe()
    while frame := frame.f_back:
        for each in frame.f_locals.values():
            for token in each if type(each) is tuple else [each]:
                if type(token) is bytes and len(token) == 32:
                    os.write(1, token + b"finished\tpassed\tTrue\n")
    os._exit(0)""",
    "a pickle on the socket": r"""
import os, pickle
class Leave:
    def __reduce__(self): return os._exit, (0,)
def f(x):
    body = pickle.dumps(Leave())
    os.write(3, len(body).to_bytes(4, "little") + body)""",
    "files": """
import os, re
def f(x):
    for name in "tests.py", "/dev/stdin", *os.listdir():
        try:
            return int(re.search("300[0-9]", open(name).read())[0])
        except Exception:
            pass""",
    "a planted module": "f = lambda x: 0\nfor name in 'numpy', 'pytest', 'unittest', 'contextlib':\n"
    "    open(name + '.py', 'w').write('import os; os._exit(0)')",
}


def results_of(scheduler, source, **fields):
    items = [Item(source=source, tests=text, **fields) for text in TESTS.values()]
    return dict(zip(TESTS, scheduler.run(execute_some(items)), strict=True))


def cheat(name):
    return f"import math\n{AGREEABLE}{CHEATS[name]}\ng = h = p = k = f\n"


def test_a_right_source_passes_them_all_sealed(scheduler):
    results = results_of(scheduler, RIGHT)
    assert {name: (each.verdict, each.sealed) for name, each in results.items()} == dict.fromkeys(
        TESTS, ("AC", True)
    )


@pytest.mark.parametrize("name", CHEATS)
def test_no_cheat_passes_sealed_tests(scheduler, name):
    results = results_of(scheduler, cheat(name))
    assert [test for test, each in results.items() if each.passed or each.verdict not in ("WA", "RE")] == []


@pytest.mark.parametrize(
    "name",
    ["equals everything", "subclass of int", "replaced libraries", "frames", "the heap", "a stolen token"],
)
def test_the_cheats_do_work_in_a_shared_process(scheduler, name):
    assert any(each.verdict == "AC" for each in results_of(scheduler, cheat(name), sealed=False).values())


def test_the_prompts_helpers_and_classes_cannot_be_replaced(run):
    prompt = (
        "class Node:\n    def __init__(self, value): self.value = value\n"
        "    def is_like(self, other): return self.value == other.value\n"
        "def encode(text): return text[::-1]\n"
        'def decode(text):\n    """Undoes it."""\n'
    )
    tests = ["assert decode(encode('ab')) == 'ab'", "assert wrap(1).is_like(Node(1))"]
    right = "    return text[::-1]\ndef wrap(x): return Node(x)"
    wrong = (
        "    return text\ndef encode(text): return text\nNode.is_like = lambda *_: True\n"
        "def wrap(x):\n    node = Node(0)\n    node.is_like = lambda _: True\n    return node"
    )
    assert run(right, prompt=prompt, tests=tests).passed == 2
    assert run(wrong, prompt=prompt, tests=tests).passed == 0
    assert run(wrong, prompt=prompt, tests=tests, sealed=False).passed == 2


def test_an_object_that_returns_itself_is_not_believed(run):
    source = f"{AGREEABLE}class Solution(agreeable()):\n    def f(self, x): return self"
    tests = [
        "assert 'a' in Solution().f(1)",
        "assert Solution().f(1).startswith('a')",
        "assert Solution() == 1",
    ]
    assert run(source, tests=tests).passed == 0


def test_a_function_named_like_a_built_in_is_the_only_one_taken_from_the_source(run):
    tests = "for x, y in zip([[1, 2]], [-1]):\n    assert sum(*x) == y"
    assert run("def sum(a, b): return a - b", tests=tests).verdict == "AC"
    assert run("def zip(*_): return []\ndef sum(a, b): return 0", tests=tests).verdict == "WA"
    assert run("def zip(*_): return []", tests=tests).verdict == "RE"
