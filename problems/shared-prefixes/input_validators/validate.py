from emberkit import Input, Int, Text

with Input() as read:
    lengths, running = [0], set()
    for _ in range(read.value(q=Int(1, 2000))):
        kind, request, *rest = read.row(Text("the event", "事件"), Int(0, 99999), Int(2, 303))
        read.require(kind in (1, 2), "an event must begin with 1 or 2", "事件必须以 1 或 2 开头")
        if kind == 2:
            read.require(not rest, "an end must be just 2 and i", "结束事件只能有 2 和 i 两个数")
            read.require(request in running, "request i must be running", "请求 i 必须正在运行")
            running.remove(request)
            continue
        read.require(request < len(lengths), "j must be 0 or an earlier request", "j 必须是 0 或之前的请求")
        read.require(rest and rest[0] == len(rest) - 1, "expected m, then m tokens", "应当有 m 和 m 个 token")
        running.add(len(lengths))
        lengths.append(lengths[request] + rest[0])
        read.require(1 <= lengths[-1] <= 300, "a prompt must have 1 to 300 tokens", "提示词长度须为 1 到 300")
        read.require(sum(lengths) <= 300000, "the prompts exceed 300000 tokens", "提示词总长超过了 300000")
