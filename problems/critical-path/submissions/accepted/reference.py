n, m = map(int, input().split())
times = list(map(int, input().split()))
after, waiting = [[] for _ in range(n)], [0] * n
for _ in range(m):
    u, v, c = map(int, input().split())
    after[u].append((v, c))
    waiting[v] += 1

# An operator joins the order once all that it needs have, which those on a cycle never do.
order = [u for u in range(n) if not waiting[u]]
for u in order:
    for v, _ in after[u]:
        waiting[v] -= 1
        if not waiting[v]:
            order.append(v)


def earliest_starts():
    start = [0] * n
    for u in order:
        for v, c in after[u]:
            start[v] = max(start[v], start[u] + times[u] + c)
    return start


def latest_starts(total):
    latest = [0] * n
    for u in reversed(order):
        latest[u] = min((latest[v] - c for v, c in after[u]), default=total) - times[u]
    return latest


def critical_path(latest):
    path, choices = [], [u for u in range(n) if latest[u] == 0]
    while choices:
        u = min(choices)
        path.append(u)
        choices = [v for v, c in after[u] if latest[u] + times[u] + c == latest[v]]
    return path


if len(order) < n:
    print(-1)
else:
    earliest = earliest_starts()
    total = max(earliest[u] + times[u] for u in range(n))
    latest = latest_starts(total)
    slack = [latest[u] - earliest[u] for u in range(n)]
    print(total)
    print(*critical_path(latest))
    print(*slack)
