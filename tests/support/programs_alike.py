"""Programs that are written apart, and disguised copies of them, in each language."""

import random

_FORMS = {
    "python": ("def {0}({1}, {2}):\n{3}    return {1}\n", "    {} = {}\n", "# {}\n"),
    "c": ("long {0}(long {1}, long {2}) {{\n{3}    return {1};\n}}\n", "    {} = {};\n", "/* {} */\n"),
    "cpp": ("auto {0}(long {1}, long {2}) {{\n{3}    return {1};\n}}\n", "    {} = {};\n", "// {}\n"),
    "java": ("static long {0}(long {1}, long {2}) {{\n{3}    return {1};\n}}\n", "    {} = {};\n", "// {}\n"),
    "javascript": ("function {0}({1}, {2}) {{\n{3}    return {1};\n}}\n", "    {} = {};\n", "// {}\n"),
    "go": ("func {0}({1}, {2} int) int {{\n{3}    return {1}\n}}\n", "    {} = {}\n", "// {}\n"),
    "rust": ("fn {0}(mut {1}: i64, mut {2}: i64) -> i64 {{\n{3}    {1}\n}}\n", "    {} = {};\n", "// {}\n"),
}
LEXERS = tuple(_FORMS)


def program(seed, lexer="python", disguised=False, functions=4):
    """The same seed gives the same program. A disguise renames all, adds comments and reverses the order."""
    rng = random.Random(seed)
    function, statement, comment = _FORMS[lexer]
    prefix, names = ("helper", ("sum", "other_value")) if disguised else ("f", ("a", "b"))

    def expression(depth):
        if not depth:
            return rng.choice([*names, str(rng.randrange(10))])
        form = rng.choice(["({} + {})", "{} * {}", "{} - {}", "max({}, {})", "{} % {}"])
        return form.format(expression(depth - 1), expression(rng.randrange(depth)))

    remark = comment.format("my own work") if disguised else ""
    bodies = [
        "".join(statement.format(rng.choice(names), expression(3)) + remark for _ in range(5))
        for _ in range(functions)
    ]
    parts = [function.format(f"{prefix}{number}", *names, body) for number, body in enumerate(bodies)]
    return "\n".join(reversed(parts) if disguised else parts)
