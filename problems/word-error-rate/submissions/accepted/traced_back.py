import re

# A substitution costs a little more than the other edits, but never enough to be worth one edit more.
GAP, SWAP = 1000, 1001

errors = words = 0
for _ in range(int(input())):
    said, written = (re.findall(r"[a-z']+", input().lower())[1:] for _ in range(2))
    cost = [[GAP * (i + j) for j in range(len(written) + 1)] for i in range(len(said) + 1)]
    for i, first in enumerate(said):
        for j, second in enumerate(written):
            paired = cost[i][j] + SWAP * (first != second)
            cost[i + 1][j + 1] = min(paired, cost[i][j + 1] + GAP, cost[i + 1][j] + GAP)

    i, j, substitutions, deletions, insertions = len(said), len(written), 0, 0, 0
    while i or j:
        if i and cost[i][j] == cost[i - 1][j] + GAP:
            i, deletions = i - 1, deletions + 1
        elif j and cost[i][j] == cost[i][j - 1] + GAP:
            j, insertions = j - 1, insertions + 1
        else:
            i, j = i - 1, j - 1
            substitutions += said[i] != written[j]
    print(substitutions, deletions, insertions)
    errors += substitutions + deletions + insertions
    words += len(said)
print(f"{errors / words:.4f}")
