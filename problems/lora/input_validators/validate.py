import json
import re

from emberkit import Input, Int, Real

KEYS = ["alpha", "W", "A", "B", "X"]
WEIGHT, SIZE = Real(-10, 10, 1), Int(1, 12)

with Input() as read:
    text = read.text("JSON")
    try:
        layer = json.loads(text)
    except (ValueError, RecursionError):
        read.reject("the line must be valid JSON", "这一行必须是合法的 JSON")
    alpha, w, a, b, x = read.fields("JSON", layer, *KEYS)
    read.require(
        re.findall('"(.*?)"', text) == KEYS,
        "the keys must be in the stated order",
        "键必须按题目规定的顺序给出",
    )
    read.require(not re.search("[0-9][eE]", text), "numbers must have no exponents", "数不能使用指数形式")
    read.check("alpha", alpha, Int(1, 32))
    m, d = read.check("W", w, WEIGHT, SIZE, SIZE)
    r, _ = read.check("A", a, WEIGHT, Int(1, 4), d)
    read.check("B", b, WEIGHT, m, r)
    read.check("X", x, Int(-10, 10), SIZE, d)
