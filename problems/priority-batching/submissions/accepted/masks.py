import numpy as np

n, max_requests, max_tokens, overhead = map(int, input().split())
arrival, priority, length = np.array([input().split() for _ in range(n)], dtype=np.int64).T
# The order of two requests never changes, so one sort serves every batch.
left = np.lexsort((arrival, -priority))
finish = np.zeros(n, dtype=np.int64)
now = batches = 0
while len(left):
    now = max(now, arrival[left].min())
    places = np.flatnonzero(arrival[left] <= now)[:max_requests]
    padded = np.maximum.accumulate(length[left[places]]) * np.arange(1, len(places) + 1)
    places = places[padded <= max_tokens]
    now += overhead + length[left[places]].max()
    finish[left[places]] = now
    left = np.delete(left, places)
    batches += 1
print(batches)
print(*finish)
