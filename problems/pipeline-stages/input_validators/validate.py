import re

from emberkit import Input, Int, Text

with Input() as read:
    line = read.text(Text("the list of times", "耗时列表")).strip()
    read.require(
        re.fullmatch(r"\[[1-9][0-9]*(, ?[1-9][0-9]*){0,199}\]", line),
        "expected a list of 1 to 200 positive integers, such as [4, 2, 7]",
        "应当是含 1 到 200 个正整数的列表，如 [4, 2, 7]",
    )
    for word in re.findall("[0-9]+", line):
        read.parse(Text("a layer's time", "每层的耗时"), word, Int(1, 10**6))
    read.value(k=Int(1, 200))
