n, b, r = map(int, input().split())
documents = [list(map(int, input().split())) for _ in range(n)]
parent = list(range(n))


def find(i):
    while parent[i] != i:
        parent[i] = parent[parent[i]]
        i = parent[i]
    return i


# Joining a document to the first that had the same band joins it to all that did.
first_with = {}
for i in range(n):
    signature = documents[i][1:]
    for j in range(b):
        band = tuple(signature[j * r : (j + 1) * r])
        other = first_with.setdefault((j, band), i)
        parent[find(i)] = find(other)

members = {}
for i in range(n):
    members.setdefault(find(i), []).append(i)
count = len(members)
clusters = [[max(group, key=lambda i: documents[i][0]), len(group)] for group in members.values()]
ordered = sorted(clusters, key=lambda cluster: (-cluster[1], cluster[0]))

print(count)
for kept, size in ordered:
    print(kept, size)
