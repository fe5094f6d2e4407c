import math
import operator

from emberkit import Cases, OneOf, Real, arguments

BINARY = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
UNARY = {
    "neg": operator.neg,
    "relu": lambda a: max(a, 0),
    "tanh": math.tanh,
    "exp": math.exp,
    "log": math.log,
}
OPERATIONS = {**BINARY, **UNARY, "**": operator.pow}
USUAL, POSITIVE, FEW = Real(-2, 2, 1), Real(0.3, 2.5, 1), OneOf(-1, 0, 1, 2)


def value_of(instruction, values, inputs):
    """None if the instruction comes near a bound of the statement."""
    name, *operands = instruction
    numbers = [values[int(each[1:])] if isinstance(each, str) else each for each in operands]
    first, last = numbers[0], numbers[-1]
    is_unsafe = {
        "/": abs(last) < 0.2,
        "**": last <= 0 and abs(first) < 0.2,
        "log": first < 0.2,
        "relu": abs(first) < 0.01 and operands[0] not in [f"v{i}" for i in range(len(inputs))],
    }
    if is_unsafe.get(name):
        return None
    value = OPERATIONS[name](*numbers)
    return value if abs(value) <= 50 else None


def written(rng, count, kind, text):
    """The given instructions, on drawn inputs."""
    inputs = kind.array(rng, count)
    values, program = list(inputs), []
    for name, *words in map(str.split, text.split(";")):
        number = int if name == "**" else float
        program.append([name, *(each if each[0] == "v" else number(each) for each in words)])
        values.append(value_of(program[-1], values, inputs))
        if values[-1] is None:
            return None
    return arguments(inputs, program)


def drawn(rng, count, length, kind):
    """Each instruction uses the latest node more often than not, so that most nodes have a gradient."""
    inputs = kind.array(rng, count)
    values, program = list(inputs), []
    while len(program) < length:
        name, any_node = rng.choice([*BINARY, *OPERATIONS]), f"v{rng.randrange(len(values))}"
        operands = [f"v{len(values) - 1}" if rng.random() < 0.9 else any_node]
        if name in BINARY:
            operands.insert(rng.randint(0, 1), any_node if rng.random() < 0.7 else kind.draw(rng))
        elif name == "**":
            operands.append(rng.randint(-3, 4))
        if (value := value_of([name, *operands], values, inputs)) is not None:
            values.append(value)
            program.append([name, *operands])
    return arguments(inputs, program)


def varied(rng):
    return drawn(rng, rng.randint(1, 3), rng.randint(1, 6), FEW)


def residual(rng, layers):
    """The number of paths doubles with each layer."""
    text = ";".join(f"tanh v{i}; * 0.03 v{i + 1}; + v{i} v{i + 2}" for i in range(0, 3 * layers, 3))
    return written(rng, 1, Real(-0.3, 0.3, 2), text)


SHAPES = {
    "chain": (1, POSITIVE, "tanh v0; exp v1; neg v2"),
    "same-operand": (1, POSITIVE, "* v0 v0; + v1 v1"),
    "cancelling": (2, POSITIVE, "- v0 v0; / v1 v1; + v2 v3"),
    "shared-input": (2, POSITIVE, "* v0 v1; + v2 v0"),
    "shared-on-the-left": (1, POSITIVE, "* v0 1.5; tanh v1; * v1 v2"),
    "shared-on-the-right": (1, POSITIVE, "* v0 1.5; tanh v1; exp v2; * v3 v1"),
    "difference": (2, USUAL, "- v0 v1; * v2 1.3"),
    "quotient": (2, USUAL, "/ v0 v1; - v2 0.7; / v3 4"),
    "number-minus": (1, POSITIVE, "- 3.1 v0; * 1.2 v1; + 0.4 v2"),
    "number-over": (1, POSITIVE, "/ 2.7 v0; log v1"),
    "powers": (1, Real(-1.9, -1.1, 1), "** v0 3; ** v1 -2; ** v2 1"),
    "zeroth-power": (2, POSITIVE, "** v0 0; * v2 v1"),
    "relu": (2, POSITIVE, "neg v0; relu v2; relu v1; + v3 v4"),
    "relu-at-zero": (1, OneOf(0), "relu v0; * v1 {}"),
    "power-of-zero": (1, OneOf(0), "** v0 2; ** v0 1; + v1 v2; * v3 {}"),
    "unused": (3, POSITIVE, "exp v0; * v0 v1"),
    "saturated": (1, Real(20, 40, 0), "tanh v0; * v1 v0"),
}

with Cases() as cases:
    for label, (count, kind, text) in SHAPES.items():
        cases.hidden(label, written, count, kind, text.format(3))
        cases.pool(1, written, count, kind, text.format(1.5))
    cases.hidden(
        "large-tanh", '[[10], [["*", "v0", "v0"], ["*", "v1", 9], ["tanh", "v2"], ["*", "v3", "v0"]]]\n'
    )
    cases.pool(1, '[[9], [["**", "v0", 3], ["tanh", "v1"]]]\n')
    cases.hidden("residual", residual, 50)
    for length in (8, 12, 20, 30):
        cases.hidden("random", drawn, 3, length, USUAL)
    for _ in range(4):
        cases.hidden("varied", varied)
    cases.pool(8, drawn, 2, 4, USUAL)
    cases.pool(8, varied)
