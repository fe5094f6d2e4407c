import math
import operator

from emberkit import Input, Int, OneOf, Real

NUMBER = Real(-100, 100, 4)
BINARY = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "**": operator.pow}
UNARY = {
    "neg": operator.neg,
    "relu": lambda a: max(a, 0),
    "tanh": math.tanh,
    "exp": lambda a: math.exp(min(a, 10)),  # which is out of bounds already
    "log": math.log,
}

with Input() as read:
    inputs, program = read.arguments("inputs", "program")
    read.check("inputs", inputs, NUMBER, Int(1, 8))
    read.check("program", program, None, Int(1, 150))
    values = {f"v{index}": each for index, each in enumerate(inputs)}
    given = list(values)
    for index, instruction in enumerate(program):
        place = f"program[{index}]"
        read.check(place, instruction, None, Int(2, 3))
        name, *operands = instruction
        read.check(f"{place}[0]", name, OneOf(*BINARY, *UNARY))
        read.check(place, instruction, None, 3 if name in BINARY else 2)
        is_node = [isinstance(each, str) and each in values for each in operands]
        read.require(
            any(is_node) and all(is_node[n] or NUMBER.allows(each) for n, each in enumerate(operands)),
            f"{place}: each operand must be an earlier node or {NUMBER.rule.en}, and at least one a node",
            f"{place}：操作数必须是已有的节点或 {NUMBER.rule.zh}，且至少有一个是节点",
        )
        if name == "**":
            read.check(f"{place}[2]", operands[1], Int(-3, 4))
        numbers = [values.get(each, each) for each in operands]
        first, last = numbers[0], numbers[-1]
        is_near_zero = {
            "/": abs(last) < 0.01,
            "**": last <= 0 and abs(first) < 0.01,
            "log": first < 0.01,
            "relu": abs(first) < 0.001 and operands[0] not in given,
        }
        read.require(
            not is_near_zero.get(name),
            f"{place}: an operand is outside the range that the constraints give for {name}",
            f"{place}：操作数不满足数据范围对 {name} 的要求",
        )
        value = values[f"v{len(values)}"] = (BINARY | UNARY)[name](*numbers)
        read.require(
            abs(value) <= 1000,
            f"{place}: the result must have an absolute value of at most 1000",
            f"{place}：结果的绝对值不能超过 1000",
        )
