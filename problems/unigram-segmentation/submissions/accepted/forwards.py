n, q, unknown = map(int, input().split())
scores = {}
for _ in range(n):
    piece, score = input().split()
    scores[piece] = int(score)

for _ in range(q):
    text = input().strip()
    # Each prefix keeps its whole best cut, so that ties are compared from the first token.
    cuts = [(0, 0, [], [])]
    for end in range(1, len(text) + 1):
        options = []
        for start in range(max(end - 8, 0), end):
            piece = text[start:end]
            if piece in scores or len(piece) == 1:
                total, fewness, ends, tokens = cuts[start]
                token = piece if piece in scores else "<unk>"
                options.append(
                    (total + scores.get(piece, unknown), fewness - 1, [*ends, end], [*tokens, token])
                )
        cuts.append(max(options))
    print(cuts[-1][0])
    print(" ".join(cuts[-1][3]))
