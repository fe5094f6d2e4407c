vocabulary, width, steps = map(int, input().split())
scores = [list(map(int, input().split())) for _ in range(vocabulary)]

beam, results = [(0, [])], []
for _ in range(steps):
    candidates = []
    for total, tokens in beam:
        row = scores[tokens[-1] if tokens else 0]
        candidates += [(total + score, [*tokens, token]) for token, score in enumerate(row)]
    candidates.sort(key=lambda item: (-item[0], item[1]))
    kept = candidates[:width]
    results += [(total, tokens) for total, tokens in kept if tokens[-1] == 0]
    beam = [(total, tokens) for total, tokens in kept if tokens[-1] != 0]

results += beam
results.sort(key=lambda item: (-item[0] / len(item[1]), item[1]))
best = results[:width]
print(len(best))
for total, tokens in best:
    print(total, *tokens)
