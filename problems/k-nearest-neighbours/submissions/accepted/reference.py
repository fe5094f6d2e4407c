n, m, d, k = map(int, input().split())
samples = [list(map(int, input().split())) for _ in range(n)]
queries = [list(map(int, input().split())) for _ in range(m)]

for query in queries:
    distances = [sum((row[j] - query[j]) ** 2 for j in range(d)) for row in samples]
    order = sorted(range(n), key=lambda i: (distances[i], i))
    votes = [samples[i][d] for i in order[:k]]
    # Of equal items, max returns the first, which is the nearest.
    winner = max(votes, key=votes.count)
    print(winner, votes.count(winner))
