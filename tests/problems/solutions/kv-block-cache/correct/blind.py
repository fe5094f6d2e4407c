from collections import OrderedDict

n, block_size, capacity = map(int, input().split())
cache = OrderedDict()
for _ in range(n):
    doc, length = map(int, input().split())
    k = length // block_size
    if k > capacity:
        print(-1)
        continue
    hits = 0
    for i in range(k):
        if (doc, i) in cache:
            hits += 1
            cache.move_to_end((doc, i))
    evicted = 0
    for i in range(k):
        if (doc, i) not in cache:
            if len(cache) >= capacity:
                cache.popitem(last=False)
                evicted += 1
            cache[doc, i] = True
    for i in reversed(range(k)):
        cache.move_to_end((doc, i))
    print(length - hits * block_size, evicted)
