n, q, unknown = map(int, input().split())
scores = {}
for _ in range(n):
    piece, score = input().split()
    scores[piece] = int(score)
for _ in range(q):
    text = input().strip()
    size = len(text)
    best = [(0, 0, 0, "")] * (size + 1)
    for i in reversed(range(size)):
        options = []
        for length in range(1, min(8, size - i) + 1):
            piece = text[i : i + length]
            total, count = best[i + length][:2]
            if piece in scores:
                options.append((total + scores[piece], count - 1, length, piece))
            elif length == 1:
                options.append((total + unknown, count - 1, 1, "<unk>"))
        best[i] = max(options)
    tokens, i = [], 0
    while i < size:
        tokens.append(best[i][3])
        i += best[i][2]
    print(best[0][0])
    print(*tokens)
