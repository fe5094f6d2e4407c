n, m = map(int, input().split())
t = list(map(int, input().split()))
out = [[] for _ in range(n)]
waiting = [0] * n
for _ in range(m):
    u, v, c = map(int, input().split())
    out[u].append((v, c))
    waiting[v] += 1
order = [u for u in range(n) if not waiting[u]]
start = [0] * n
for u in order:
    for v, c in out[u]:
        start[v] = max(start[v], start[u] + t[u] + c)
        waiting[v] -= 1
        if not waiting[v]:
            order.append(v)
if len(order) < n:
    print(-1)
else:
    tail = [0] * n
    for u in reversed(order):
        tail[u] = t[u] + max((c + tail[v] for v, c in out[u]), default=0)
    total = max(tail)
    slack = [total - start[u] - tail[u] for u in range(n)]
    path = [tail.index(total)]
    while out[u := path[-1]]:
        path.append(min(v for v, c in out[u] if t[u] + c + tail[v] == tail[u]))
    print(total)
    print(*path)
    print(*slack)
