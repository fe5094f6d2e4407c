children = {}  # from (node, token) to a node; the root is 0
users = [0]  # for each node, how many running requests pass through it
paths = [[]]  # for each request, its nodes
held = 0


def child(node, token):
    if (node, token) not in children:
        children[node, token] = len(users)
        users.append(0)
    return children[node, token]


for _ in range(int(input())):
    kind, request, *rest = map(int, input().split())
    if kind == 1:
        path = paths[request].copy()
        for token in rest[1:]:
            path.append(child(path[-1] if path else 0, token))
        paths.append(path)
        count = sum(users[node] > 0 for node in path)
        for node in path:
            users[node] += 1
        held += len(path) - count
    else:
        for node in paths[request]:
            users[node] -= 1
        count = sum(users[node] == 0 for node in paths[request])
        held -= count
    report = [count, held]
    print(*report)
