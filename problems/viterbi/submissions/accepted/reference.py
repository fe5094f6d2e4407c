import math


def read_logs():
    return [math.log(p) if p > 0 else -math.inf for p in map(float, input().split())]


n = int(input().split()[0])
initial = read_logs()
transition = [read_logs() for _ in range(n)]
emission = [read_logs() for _ in range(n)]
first, *others = map(int, input().split())

# scores[j] is the log-probability of the best path so far that ends in state j.
scores = [initial[j] + emission[j][first] for j in range(n)]
pointers = []
for symbol in others:
    following, sources = [], []
    for j in range(n):
        ways = [scores[i] + transition[i][j] for i in range(n)]
        source = ways.index(max(ways))
        following.append(ways[source] + emission[j][symbol])
        sources.append(source)
    scores = following
    pointers.append(sources)

best = max(scores)
if best == -math.inf:
    print(-1)
else:
    backwards = [scores.index(best)]
    for sources in reversed(pointers):
        backwards.append(sources[backwards[-1]])
    path = backwards[::-1]
    print(*path)
    print(f"{best:.4f}")
