count, m, d, classes = map(int, input().split())
trees = [[input().split() for _ in range(int(input()))] for _ in range(count)]
samples = [list(map(float, input().split())) for _ in range(m)]


def predict(tree, x):
    node = tree[0]
    while node[0] == "N":
        left = x[int(node[1])] <= float(node[2])
        node = tree[int(node[3] if left else node[4])]
    counts = [int(v) for v in node[1:]]
    return counts.index(max(counts))


for x in samples:
    votes = [0] * classes
    for tree in trees:
        votes[predict(tree, x)] += 1
    print(votes.index(max(votes)), *votes)
