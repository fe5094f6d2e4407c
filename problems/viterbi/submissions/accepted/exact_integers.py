import math


def read_hundredths():
    return [round(float(word) * 100) for word in input().split()]


n, m, length = map(int, input().split())
initial = read_hundredths()
transition = [read_hundredths() for _ in range(n)]
emission = [read_hundredths() for _ in range(n)]
observed = list(map(int, input().split()))

# Going backwards, each state has the best rest of a path that starts in it. Integers never underflow.
rests = [(emission[i][observed[-1]], [i]) for i in range(n)]
for symbol in observed[-2::-1]:
    ahead = [max((transition[i][j] * rests[j][0], rests[j][1]) for j in range(n)) for i in range(n)]
    rests = [(emission[i][symbol] * weight, [i, *path]) for i, (weight, path) in enumerate(ahead)]
weight, path = max((initial[i] * rests[i][0], rests[i][1]) for i in range(n))
if weight:
    print(*path)
    print(f"{math.log(weight) - 2 * length * math.log(100):.4f}")
else:
    print(-1)
