"""The choice of a Python by what a program imports."""

import ast
import random

import pytest

from judge.languages.imports import imports_in
from judge.languages.python import python_for
from judge.similarity.tokens import _cpu_limit

STATEMENTS = [
    "import NAME",
    "import os, NAME.sub as other",
    "import os as NAME",
    "import os.NAME",
    "import os, \\\n  NAME",
    "from NAME.sub import (a,\n b)",
    "from NAME import*",
    "from os import NAME",
    "from os \\\n import a, NAME",
    "from . import NAME",
    "from .NAME import a",
    "x = 1; import NAME  # it's fine",
    "if x: import NAME",
    "try:\n\timport NAME\nexcept ImportError as e:\n\traise e from NAME",
    "def f():\n  yield from NAME",
    "# import NAME",
    "x = '#'; import NAME",
    "x = 'import NAME'",
    'x = "\\"; import NAME"',
    "x = '\\\\'; import NAME",
    "x = 'a\\\nimport NAME'",
    "'''it's\nimport NAME\n'''",
    'r"""\\"""\nfrom NAME import a\n"" """',
    "x = ''; import NAME",
    "reimport = NAME; important = NAME",
]


def test_the_imports_found_are_those_that_python_parses():
    draw = random.Random(1)
    for _ in range(500):
        lines = [each.replace("NAME", f"m{n}") for n, each in enumerate(draw.choices(STATEMENTS, k=6))]
        source = "\n".join(lines).replace("\n", draw.choice(["\n", "\r\n"]))
        parsed = set()
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                parsed |= {each.name.partition(".")[0] for each in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                parsed.add(node.module.partition(".")[0])
        assert {each.package for each in imports_in(source)} == parsed, source


@pytest.mark.parametrize(
    ("sources", "missing", "chosen"),
    [
        (["import numpy  # as in torch"], "", "python"),
        (["# a torch\nimport pandas"], "", "python-science"),
        (["def f(): pass", "from sortedcontainers import SortedList"], "", "python-science"),
        (["S = __import__('sortedcontainers').SortedList"], "", "python-science"),
        (["import sympy"], "", "python-science"),
        (["import sympy"], "python-science", "pytorch"),
        (["import sympy, torch"], "", "pytorch"),
        (["import pandas", "import torch"], "", "pytorch"),
        (["from matplotlib import pyplot"], "", "python-science"),
        (["import torch"], "pytorch", "python"),
        (["import torch\ntry:\n    import scipy, pandas\nexcept ImportError:\n    pass"], "", "pytorch"),
        (["\ufeffimport scipy\ndef unused():\n    import torch"], "", "pytorch"),
    ],
)
def test_the_offered_python_with_the_libraries_is_chosen(sources, missing, chosen):
    assert python_for(sources, lambda name: name != missing) == chosen


@pytest.mark.parametrize(
    ("source", "chosen"),
    [
        ("import pandas", "python-science"),
        ("import pandas, matplotlib", "lab"),
        ("import seaborn, pytest, os", "lab"),
        ("import numpy\ntry:\n    import seaborn\nexcept ImportError:\n    pass", "python"),
        ("import nowhere", "python"),
    ],
)
def test_what_a_judge_has_installed_decides(source, chosen):
    installed = {"python-science": ["pandas"], "pytorch": [], "lab": ["pandas", "matplotlib", "seaborn"]}
    assert python_for([source], importable=lambda: installed) == chosen


def test_the_usual_program_asks_nothing_of_the_judge():
    assert python_for(["import numpy", "'torch'"], pytest.fail, pytest.fail) == "python"


@pytest.mark.parametrize("piece", ["'", '"""\\', "'\\", "from", "from a ", "import ,", ", ", "__import__( "])
def test_any_source_takes_linear_time(piece):
    with _cpu_limit(10):
        assert python_for(["import torch\nimport a" + piece * 100_000]) == "pytorch"
