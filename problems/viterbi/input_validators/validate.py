import math

from emberkit import Input, Int, Real


def read_logs(read, name, size):
    row = read.row(name, Real(0, 1, places=2), size)
    read.require(round(sum(row) * 100) == 100, "the probabilities must sum to 1", "这一行的概率之和必须是 1")
    return [math.log(p) if p else -math.inf for p in row]


with Input() as read:
    n, m, length = read.values(n=Int(1, 8), m=Int(1, 10), T=Int(1, 500))
    initial = read_logs(read, "π", n)
    transition = [read_logs(read, "A", n) for _ in range(n)]
    emission = [read_logs(read, "B", m) for _ in range(n)]
    first, *others = read.row("o", Int(0, m - 1), length)

    # Each state has the scores of the two best paths that end in it.
    tops = [[initial[j] + emission[j][first], -math.inf] for j in range(n)]
    for symbol in others:
        ways = [[score + transition[i][j] for i in range(n) for score in tops[i]] for j in range(n)]
        tops = [[score + emission[j][symbol] for score in sorted(ways[j])[-2:]] for j in range(n)]
    second, best = sorted(score for top in tops for score in top)[-2:]
    read.require(
        second <= best - 1e-6, "the best path must not tie with another", "最优路径不能与其他路径并列"
    )
