"""Makes mutants: copies of a right program with one small change, of the kind that people make by mistake."""

import ast
import copy
import random
import re
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from judge.languages import language_named
from judge.model.messages import Message, msg
from judge.model.problem import Source

_MOST_MUTANTS = 250
_MOST_CHARS = 2_000_000  # in all of them together
_QUOTED_CHARS = 60

_OTHER_OPERATORS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Lt: (ast.LtE,),
    ast.LtE: (ast.Lt,),
    ast.Gt: (ast.GtE,),
    ast.GtE: (ast.Gt,),
    ast.Eq: (ast.LtE, ast.GtE),
    ast.NotEq: (ast.Lt, ast.Gt),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv,),
    ast.FloorDiv: (ast.Div,),
    ast.Mod: (ast.FloorDiv,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
}
# By a function's name, what its call becomes. {0} is the first argument, and {rest} stands for the others.
_OTHER_CALLS = {
    "abs": ["{0}"],
    "round": ["int({0} + 0.5)"],
    "int": ["round({0})"],
    "sorted": ["sorted([*{0}][::-1], {rest})", "list({0})"],
}
_LAST_OF_EQUALS = "{name}([*{0}][::-1], {rest})"
_OTHER_METHODS = {
    "sort": "({0}.reverse(), {0}.sort({rest}))",
    "index": "len({0}) - 1 - {0}[::-1].index({rest})",
}
# Each of these gives positions, so on a reversed array it prefers the last of equal values.
_POSITIONAL = {"argsort", "argmax", "argmin"}
_FROM_THE_END = "(lambda a, axis: {module}.shape(a)[axis] - 1 - {call})({0}, {axis})"

# In other languages, all but the last alternative pass over comments, texts, templates and the like.
_TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|'\\?.'|^[ \t]*\#.*"""
    r"|[A-Za-z_]\w*<[\w :,<>*]{0,80}>|<<=?|>>=?|[-=]>|\+\+|--"
    r"|(?P<token>[<>=!]=|[<>+-]|&&|\|\||[\w.]+)",
    re.MULTILINE,
)
_OTHER_TOKENS = {
    "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "<=", "!=": "<", "+": "-", "-": "+", "&&": "||",
    "||": "&&", "min": "max", "max": "min", "Math.min": "Math.max", "Math.max": "Math.min",
    "stable_sort": "sort",
}  # fmt: skip

Site = TypeVar("Site")


class Mutant(NamedTuple):
    source: Source
    change: Message


def mutants_of(source: Source) -> list[Mutant]:
    """Returns the same ones each time. A long program gets a sample, and some may not compile."""
    edit = _edit_python if language_named(source.language).is_python else _edit_tokens
    try:
        edits = {each[0]: each for each in edit(source.text.removeprefix("\ufeff"))}
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # it was written for a later Python
        return []
    return [
        Mutant(
            source.model_copy(update={"files": source.files | {source.entry: text}}),
            msg("mutant_change", "line {line}, `{new}` for `{old}`", line=line, old=_cut(old), new=_cut(new)),
        )
        for text, line, old, new in edits.values()
    ]


def _edit_python(text: str) -> Iterator[tuple[str, int, str, str]]:
    """Yields each changed program, with the line, and the code there before and after."""
    tree = ast.parse(text)
    sites = [
        (parent, field, node, other)
        for parent in ast.walk(tree)
        for field, value in ast.iter_fields(parent)
        for node in (value if isinstance(value, list) else [value])
        if isinstance(node, ast.expr | ast.AugAssign) and not _is_boilerplate(parent, node)
        for other in _alternatives(node)
    ]
    for parent, field, node, other in _sample(sites, text):
        # A number alone does not tell which of a line's is meant.
        shown = parent if isinstance(node, ast.Constant) and isinstance(parent, ast.expr) else node
        before, old = getattr(parent, field), ast.unparse(shown)
        is_list = isinstance(before, list)
        setattr(parent, field, [other if each is node else each for each in before] if is_list else other)
        yield ast.unparse(tree), node.lineno, old, ast.unparse(other if shown is node else parent)
        setattr(parent, field, before)


def _alternatives(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                for other in _OTHER_OPERATORS.get(type(operator), ()):
                    yield _with(node, ops=[*operators[:index], other(), *operators[index + 1 :]])
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator):
            yield from (_with(node, op=other()) for other in _OTHER_OPERATORS.get(type(operator), ()))
            if isinstance(node, ast.BinOp) and isinstance(operator, ast.Add | ast.Sub):
                yield node.left
        case ast.BoolOp(values=values):
            yield from values
        case ast.IfExp(body=body, orelse=otherwise):
            yield from (body, otherwise)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (_parsed(str(value + step)) for step in (1, -1))
        case ast.Constant(value=float(value)):
            yield ast.Constant(value * 10 or 1.0)
        case ast.Lambda(body=ast.Tuple(elts=[*keys, last])) if keys:
            yield _with(node, body=ast.Tuple(keys))
            yield _with(node, body=ast.Tuple([*keys, ast.UnaryOp(ast.USub(), last)]))
        case ast.Call(args=arguments) if not any(isinstance(each, ast.Starred) for each in arguments):
            yield from map(_parsed, _other_calls(node))


def _other_calls(call: ast.Call) -> Iterator[str]:
    arguments = [f"({ast.unparse(each)})" for each in call.args]
    keywords = [ast.unparse(each) for each in call.keywords]
    rest = ", ".join(arguments[1:] + keywords)
    match call.func:
        case ast.Name(id="range"):
            start, stop, *step = arguments if len(arguments) > 1 else ["0", *arguments, "0"][:2]
            yield f"range({', '.join([f'{start} + 1', stop, *step])})"
            yield f"range({', '.join([start, f'{stop} - 1', *step])})"
        case ast.Name(id="min" | "max" as name) if arguments:
            yield f"{'max' if name == 'min' else 'min'}({arguments[0]}, {rest})"
            if len(arguments) > 1:
                yield from arguments  # which forgets a clamp
            elif keywords:
                yield _LAST_OF_EQUALS.format(arguments[0], name=name, rest=rest)
        case ast.Name(id=name) if arguments:
            yield from (each.format(arguments[0], rest=rest) for each in _OTHER_CALLS.get(name, ()))
        case ast.Attribute(attr=name, value=owner) if name in _OTHER_METHODS:
            yield _OTHER_METHODS[name].format(f"({ast.unparse(owner)})", rest=", ".join(arguments + keywords))
        case ast.Attribute(attr=name, value=owner) if name in _POSITIONAL:
            yield from _last_positions(name, ast.unparse(owner), arguments, call.keywords)


def _last_positions(
    name: str, owner: str, arguments: list[str], keywords: list[ast.keyword]
) -> Iterator[str]:
    """Yields numpy's `argsort`, `argmax` or `argmin` with ties the other way round."""
    array, *others = arguments if owner in ("np", "numpy") and arguments else [f"({owner})", *arguments]
    axis = [*others, *(ast.unparse(each.value) for each in keywords if each.arg == "axis"), "-1"][0]
    numpy, stable = "__import__('numpy')", ", kind='stable'" if name == "argsort" else ""
    call = f"{numpy}.{name}({numpy}.flip(a, axis), axis{stable})"
    yield _FROM_THE_END.format(array, module=numpy, call=call, axis=axis)


def _edit_tokens(text: str) -> Iterator[tuple[str, int, str, str]]:
    """Does the same for the languages that are written like C."""
    sites = [
        (match, other)
        for match in _TOKEN.finditer(text)
        if (token := match["token"])
        if (other := str(int(token) + 1) if re.fullmatch("[0-9]{1,9}", token) else _OTHER_TOKENS.get(token))
    ]
    for match, other in _sample(sites, text):
        before, after = text[: match.start()], text[match.end() :]
        left = " ".join(before.rpartition("\n")[2].lstrip().split(" ")[-3:])[-25:]
        right = " ".join(after.partition("\n")[0].rstrip().split(" ")[:3])[:25]
        yield before + other + after, before.count("\n") + 1, left + match[0] + right, left + other + right


def _sample(sites: list[Site], text: str) -> list[Site]:
    count = min(len(sites), _MOST_MUTANTS, _MOST_CHARS // (len(text) + 1))
    return random.Random(0).sample(sites, count)


def _is_boilerplate(parent: ast.AST, node: ast.AST) -> bool:
    """Whether it is the test of `__name__` or the `strict` of a `zip`, which compute nothing."""
    is_main_guard = isinstance(node, ast.Compare) and getattr(node.left, "id", "") == "__name__"
    return is_main_guard or (isinstance(parent, ast.keyword) and parent.arg == "strict")


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _parsed(expression: str) -> ast.expr:
    return ast.parse(expression, mode="eval").body


def _cut(code: str) -> str:
    return code if len(code) <= _QUOTED_CHARS else code[: _QUOTED_CHARS - 1] + "…"
