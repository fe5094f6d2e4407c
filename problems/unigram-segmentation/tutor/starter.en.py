n, q, unknown = map(int, input().split())
scores = {}
for _ in range(n):
    piece, score = input().split()
    scores[piece] = int(score)

for _ in range(q):
    text = input().strip()
    # TODO: print the greatest sum of scores, then the tokens.
