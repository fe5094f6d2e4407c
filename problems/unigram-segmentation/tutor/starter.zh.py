n, q, unknown = map(int, input().split())
scores = {}
for _ in range(n):
    piece, score = input().split()
    scores[piece] = int(score)

for _ in range(q):
    text = input().strip()
    # TODO: 输出最大的分数之和，再输出各个 token。
