from collections import Counter


def distance(sample, query):
    return sum((sample[j] - query[j]) ** 2 for j in range(len(query)))


n, m, d, k = map(int, input().split())
samples = [list(map(int, input().split())) for _ in range(n)]
for _ in range(m):
    query = list(map(int, input().split()))
    ranked = sorted((distance(samples[i], query), i) for i in range(n))
    voters = [samples[i][d] for _, i in ranked[:k]]
    tally = Counter(voters)
    most = max(tally.values())
    winner = next(label for label in voters if tally[label] == most)
    print(winner, most)
