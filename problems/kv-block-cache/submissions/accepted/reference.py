from collections import OrderedDict

n, block_size, capacity = map(int, input().split())
cache = OrderedDict()  # from the least to the most recently used

for _ in range(n):
    document, length = map(int, input().split())
    blocks = [(document, index) for index in range(length // block_size)]
    if len(blocks) > capacity:
        print(-1)
        continue
    hits = sum(block in cache for block in blocks)
    computed = length - hits * block_size
    for block in reversed(blocks):
        cache[block] = None
        cache.move_to_end(block)
    # The request's own blocks are now the newest, so they are safe.
    evicted = 0
    while len(cache) > capacity:
        cache.popitem(last=False)
        evicted += 1
    print(computed, evicted)
