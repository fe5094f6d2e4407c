import pytest

from judge.languages import LANGUAGES
from judge.languages.python import NO_SUCH_MODULE, python_for
from tests.conftest import require

SCIENCE = {
    "sklearn": "from sklearn.ensemble import RandomForestClassifier as F\n"
    "print(F(2, n_jobs=-1).fit([[0], [1]], [3, 3]).predict([[0]])[0])",
    "scipy": "from scipy.optimize import brentq\nprint(round(brentq(lambda x: x - 3, 0, 9)))",
    "pandas": "import sys, pandas\nprint(pandas.read_csv(sys.stdin, sep=' ', header=None).sum(axis=1)[0])",
    "sympy": "import sympy\nx = sympy.Symbol('x')\nprint(*sympy.solve(x - 3))",
    "matplotlib": "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.savefig('a.png', dpi=20)\n"
    "print(plt.imread('a.png').ndim)",
    "sortedcontainers": "from sortedcontainers import SortedList\nprint(SortedList([4, 3])[0])",
}


@pytest.mark.parametrize("library", SCIENCE)
def test_a_science_library_works_in_one_thread_and_within_a_small_limit(grade, library):
    result = grade("python-science", SCIENCE[library] + "\nimport _thread; assert not _thread._count()")
    assert (result.verdict, result.cases[0].stderr) == ("AC", "")
    assert python_for([SCIENCE[library]]) == "python-science"


def test_torch_works_with_pandas_and_its_optimisers_are_preloaded(grade):
    require(LANGUAGES["python-science"].is_installed(), "python-science")
    source = """
import sys
assert "torch._dynamo" in sys.modules
import pandas, torch
weight = torch.tensor(pandas.Series([4.0]).values, requires_grad=True)
optimiser = torch.optim.SGD([weight], lr=1)
weight.sum().backward(), optimiser.step()
print(int(weight.item()))
"""
    result = grade("pytorch", source)
    assert result.verdict == "AC", result


@pytest.mark.parametrize(
    ("language", "module"), [("python-plain", "numpy"), ("python", "scipy"), ("pypy", "numpy")]
)
def test_a_language_has_only_its_own_libraries(grade, language, module):
    assert grade(language, f"import {module}").hint.text == NO_SUCH_MODULE


@pytest.mark.parametrize(
    "source",
    [
        "import sys\nprint(3 * (sys.implementation.name == 'pypy'))",
        "open(1, 'w').write('3')",
        "import atexit\natexit.register(print, 3)\nexit()",
        "import threading\nthreading.Timer(0.02, print, [3]).start()",
        "import sys\nsys.setrecursionlimit(10**9)\nf = lambda n: f(n - 1) if n else 3\nprint(f(20000))",
        "for _ in range(300): garbage = [[0] * 100 for _ in range(1000)]\nprint(3)",
    ],
)
def test_pypy_runs_and_ends_as_it_does_cold(grade, source):
    result = grade("pypy", source)
    assert result.verdict == "AC", result


def test_pypy_is_seeded_anew_for_each_run(grade):
    runs = [grade("pypy", "import random\nprint(random.random())").cases[0].stdout for _ in range(3)]
    assert len(set(runs)) == 3
