import re

from emberkit import Input, Int, Text

with Input() as read:
    n, m, _ = read.values(n=Int(1, 50), m=Int(1, 10), k=Int(1, 10))
    for name in [Text("a document", "一个文档")] * n + [Text("a query", "一个查询")] * m:
        text = read.text(name)
        read.require(
            re.fullmatch("[ -~]{1,200}", text) and text.strip(),
            "a text must be 1 to 200 printable ASCII characters, and not only spaces",
            "文本必须是 1 到 200 个可打印的 ASCII 字符，且不能全是空格",
        )
