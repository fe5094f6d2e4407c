import heapq

n, max_requests, max_tokens, overhead = map(int, input().split())
requests = [tuple(map(int, input().split())) for _ in range(n)]
order = sorted(range(n), key=lambda i: requests[i][0])
finish = [0] * n
heap = []
now = pos = batches = 0
while pos < n or heap:
    if not heap:
        now = max(now, requests[order[pos]][0])
    while pos < n and requests[order[pos]][0] <= now:
        i = order[pos]
        heapq.heappush(heap, (-requests[i][1], requests[i][0], i))
        pos += 1
    batch = []
    longest = 0
    while heap and len(batch) < max_requests:
        length = max(longest, requests[heap[0][-1]][2])
        if (len(batch) + 1) * length > max_tokens:
            break
        longest = length
        batch.append(heapq.heappop(heap)[-1])
    now += overhead + longest
    batches += 1
    for i in batch:
        finish[i] = now
print(batches)
print(*finish)
