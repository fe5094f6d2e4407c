"""What the zygotes of `python-science` preload. Importing any of it late would cost a case up to a second."""

from judge.sandbox.runtimes import STANDARD_PRELOADS, WIDE


def _package(name: str, submodules: str) -> tuple[str, ...]:
    return (name, *(f"{name}.{submodule}" for submodule in submodules.split()))


LIBRARIES = ("numpy", "scipy", "scikit-learn", "pandas", "matplotlib", "sympy", "sortedcontainers")

_SORTED = (*WIDE, "sortedcontainers")
_NUMPY = (*_SORTED, "numpy")
_SYMPY = _package("sympy", "abc stats combinatorics tensor.tensor sets.setexpr")
_SCIPY = _package(
    "scipy",
    """cluster constants fft integrate interpolate linalg ndimage optimize signal sparse sparse.csgraph
    sparse.linalg spatial special stats""",
)
_SKLEARN = _package(
    "sklearn",
    """cluster compose datasets decomposition discriminant_analysis ensemble feature_extraction.text
    feature_selection impute linear_model manifold metrics mixture model_selection naive_bayes neighbors
    neural_network pipeline preprocessing svm tree""",
)
_PANDAS = ("pandas", "pandas.io.formats.string", "pandas.io.formats.csvs")
_LEARNING = (*_NUMPY, *_SCIPY, *_PANDAS, *_SKLEARN, "sklearn_rehearsal")

PRELOADS = (
    *STANDARD_PRELOADS,
    _SORTED,
    _NUMPY,
    (*_NUMPY, *_SYMPY),
    (*_NUMPY, *_PANDAS),
    (*_NUMPY, *_SCIPY),
    _LEARNING,
    (*_LEARNING, *_SYMPY),
)
# A first fit searches the process for its BLAS libraries, and imports what scikit-learn had put off.
MODULES = {
    "sklearn_rehearsal": """
from sklearn.cluster import KMeans
from sklearn.linear_model import LinearRegression, LogisticRegression

for model in KMeans(2, n_init=1, random_state=0), LinearRegression(), LogisticRegression():
    model.fit([[0.0], [1.0], [3.0], [4.0]], [0, 0, 1, 1]).predict([[2.5]])
"""
}
