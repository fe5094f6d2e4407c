"""What is cached of a document is a prefix, so whole runs of blocks can be handled at once."""

n, block_size, capacity = map(int, input().split())
runs = []  # (document, first block, end), oldest first; within a run the last block is the oldest
for _ in range(n):
    document, length = map(int, input().split())
    k = length // block_size
    if k > capacity:
        print(-1)
        continue
    hits = min(k, max((end for owner, _, end in runs if owner == document), default=0))
    runs = [(owner, max(first, k) if owner == document else first, end) for owner, first, end in runs]
    runs = [run for run in runs if run[1] < run[2]]
    evicted = excess = max(0, sum(end - first for _, first, end in runs) + k - capacity)
    while excess:
        owner, first, end = runs.pop(0)
        taken = min(excess, end - first)
        excess -= taken
        if first < end - taken:
            runs.insert(0, (owner, first, end - taken))
    runs.append((document, 0, k))
    print(length - hits * block_size, evicted)
