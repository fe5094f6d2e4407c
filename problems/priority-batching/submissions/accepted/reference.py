import heapq

n, max_requests, max_tokens, overhead = map(int, input().split())
requests = [tuple(map(int, input().split())) for _ in range(n)]


def take_batch(waiting):
    batch, longest = [], 0
    while waiting and len(batch) < max_requests:
        length = requests[waiting[0][-1]][2]
        occupied = (len(batch) + 1) * max(longest, length)
        if occupied > max_tokens:
            break
        batch.append(heapq.heappop(waiting)[-1])
        longest = max(longest, length)
    return batch, longest


# The next to arrive is at the end, where it is cheap to take.
coming = sorted(range(n), key=lambda i: requests[i][0])[::-1]
waiting, finish = [], {}
now = batches = 0
while coming or waiting:
    if not waiting:
        now = max(now, requests[coming[-1]][0])
    while coming and requests[coming[-1]][0] <= now:
        i = coming.pop()
        arrival, priority, _ = requests[i]
        heapq.heappush(waiting, (-priority, arrival, i))
    batch, longest = take_batch(waiting)
    end = now + overhead + longest
    for i in batch:
        finish[i] = end
    now, batches = end, batches + 1

times = [finish[i] for i in range(n)]
print(batches)
print(*times)
