import math

NEVER = -math.inf


def logs():
    return [math.log(p) if p > 0 else NEVER for p in map(float, input().split())]


n, m, length = map(int, input().split())
pi = logs()
a = [logs() for _ in range(n)]
b = [logs() for _ in range(n)]
seen = list(map(int, input().split()))
score = [pi[i] + b[i][seen[0]] for i in range(n)]
back = []
for o in seen[1:]:
    came = [max((score[i] + a[i][j], i) for i in range(n)) for j in range(n)]
    back.append([i for _, i in came])
    score = [came[j][0] + b[j][o] for j in range(n)]
if max(score) == NEVER:
    print(-1)
else:
    path = [score.index(max(score))]
    for row in reversed(back):
        path.append(row[path[-1]])
    print(*path[::-1])
    print(f"{max(score):.4f}")
