"""Rewrites a program so that its arithmetic goes through `perturbation.py`.

Standard input has JSON with the texts of both, and whether floats may arrive as arguments. It prints the new
program, which needs no other file, or nothing if the program cannot compute with floats. It runs on the
program's own interpreter, which may be PyPy or Python 3.9.
"""

from __future__ import annotations

import ast
import json
import marshal
import sys

_HOOKS = "_rounding"
_PRELUDE = """
_rounding = type(__import__("sys"))("perturbation")
__import__("builtins").exec(__import__("marshal").loads({code!r}), _rounding.__dict__)
_rounding.start(__name__)
"""
_OPERATORS: dict[type[ast.operator], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
}
# Functions that round. One that is missing here is still covered by the next operator that takes its result.
_ALSO_FOR_INTEGERS = {"sum", "prod", "sumprod", "pow", "add", "sub", "mul"}
_COMPUTING = _ALSO_FOR_INTEGERS | {
    "fsum", "cumsum", "cumprod", "nansum", "trace", "mean", "fmean", "nanmean", "average", "median",
    "quantile", "percentile", "var", "std", "variance", "pvariance", "stdev", "pstdev", "cov", "corrcoef",
    "truediv", "div", "divide", "multiply", "subtract", "power", "square", "reciprocal", "sqrt", "rsqrt",
    "cbrt", "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "logaddexp", "logsumexp", "sin", "cos",
    "tan", "asin", "acos", "atan", "atan2", "arcsin", "arccos", "arctan", "arctan2", "sinh", "cosh", "tanh",
    "erf", "erfc", "lgamma", "degrees", "radians", "hypot", "dist", "cdist", "norm", "dot", "vdot", "inner",
    "outer", "cross", "matmul", "mm", "bmm", "einsum", "tensordot", "convolve", "correlate", "diff",
    "interp", "polyval", "polyfit", "solve", "inv", "pinv", "det", "cholesky", "softmax", "log_softmax",
    "sigmoid", "gelu", "silu", "softplus", "linear", "normalize", "layer_norm", "rms_norm", "group_norm",
    "conv1d", "conv2d", "avg_pool2d", "cosine_similarity", "cross_entropy", "mse_loss",
    "scaled_dot_product_attention",
}  # fmt: skip
_CHOOSING = {"max", "maximum", "clip", "clamp", "relu"}
_TAKING_A_FUNCTION = {"map", "starmap", "reduce"}
_SOURCES_OF_FLOATS = {
    "float", "eval", "literal_eval", "json", "truediv", "math", "cmath", "statistics", "numpy", "torch",
    "scipy", "pandas", "sklearn",
}  # fmt: skip
_MATH_OF_INTEGERS = {"gcd", "lcm", "isqrt", "comb", "perm", "factorial", "prod", "inf", "floor", "ceil"}


def _name_of(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _may_use_floats(node: ast.AST) -> bool:
    """Whether an inexact float can arise. `float("inf")` and `1e18` are exact."""
    if isinstance(node, ast.Call) and _name_of(node.func) == "float":
        return [type(each) for each in node.args] != [ast.Constant]
    if isinstance(node, ast.Import) and ast.unparse(node) == "import math":
        return False  # each use of it is looked at
    if isinstance(node, ast.Attribute) and _global_name_in(node.value) == "math":
        return node.attr not in _MATH_OF_INTEGERS
    if isinstance(node, ast.ImportFrom) and node.module == "math":
        return any(each.name not in _MATH_OF_INTEGERS for each in node.names)
    if isinstance(node, ast.Constant):
        return isinstance(node.value, float) and node.value % 1 > 0
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow) and isinstance(node.right, ast.UnaryOp):
        return True
    return (
        isinstance(node, ast.Div)
        or _global_name_in(node).partition(".")[0] in _SOURCES_OF_FLOATS
        or any(map(_may_use_floats, ast.iter_child_nodes(node)))
    )


def _global_name_in(node: ast.AST) -> str:
    """The variable that this node reads, or what it imports."""
    if isinstance(node, ast.ImportFrom):
        return node.module or ""
    return node.id if isinstance(node, ast.Name) else node.name if isinstance(node, ast.alias) else ""


def _hook(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(_HOOKS, ast.Load()), name, ast.Load())


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(_hook(name), list(arguments), [])


def _mends_zero(operator: ast.operator, *operands: ast.expr) -> bool:
    """Whether this adds a literal zero, which is how a program turns -0.0 into 0.0."""
    return isinstance(operator, ast.Add) and any(
        isinstance(each, ast.Constant) and each.value == 0 for each in operands
    )


class _Rewriter(ast.NodeTransformer):
    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node  # a pattern may hold 1 + 2j, but no call

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        name = _OPERATORS.get(type(node.op))
        if not name or _mends_zero(node.op, node.left, node.right):
            return node
        return _call(name, node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        name, target = _OPERATORS.get(type(node.op)), node.target
        if not name or _mends_zero(node.op, node.value):
            return node
        statements: list[ast.stmt] = []

        def evaluated_once(value: ast.expr) -> ast.expr:
            variable = ast.Name(f"{_HOOKS}_{len(statements)}", ast.Store())
            statements.append(ast.Assign([variable], value))
            return variable

        if not isinstance(target, ast.Name):
            target.value = evaluated_once(target.value)
        if isinstance(target, ast.Subscript):
            target.slice = evaluated_once(ast.Subscript(_hook("key"), target.slice, ast.Load()))
        return [*statements, ast.Assign([target], _call(f"i{name}", target, node.value))]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = _name_of(node.func)
        if name in _COMPUTING:
            node.func = _call("computing", node.func)
        elif name in _TAKING_A_FUNCTION and node.args and _name_of(node.args[0]) in _COMPUTING:
            node.args[0] = _call("computing", node.args[0])
        return _call("chosen", node) if name in _CHOOSING else node


def _rewritten(tree: ast.Module, perturbation: str) -> str:
    code = marshal.dumps(compile(perturbation, "perturbation.py", "exec", dont_inherit=True))
    futures = (
        index
        for index, each in enumerate(tree.body, 1)
        if isinstance(each, ast.ImportFrom) and each.module == "__future__"
    )
    start = max(futures, default=0)
    _Rewriter().visit(tree)
    tree.body[start:start] = ast.parse(_PRELUDE.format(code=code)).body
    return ast.unparse(ast.fix_missing_locations(tree))


def _main() -> None:
    request = json.loads(sys.stdin.buffer.read())
    tree = ast.parse(request["program"])
    if request["takes_floats"] or _may_use_floats(tree):
        sys.stdout.buffer.write(_rewritten(tree, request["perturbation"]).encode())


if __name__ == "__main__":
    _main()
