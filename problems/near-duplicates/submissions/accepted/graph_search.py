from collections import defaultdict

n, b, r = map(int, input().split())
qualities, bands, buckets = [], [], defaultdict(list)
for i in range(n):
    quality, *signature = map(int, input().split())
    qualities.append(quality)
    bands.append([(start, *signature[start : start + r]) for start in range(0, b * r, r)])
    for band in bands[i]:
        buckets[band].append(i)

# The best documents go first, so each search starts from the one that its cluster keeps.
seen, found = set(), []
for kept in sorted(range(n), key=lambda i: -qualities[i]):
    if kept in seen:
        continue
    seen.add(kept)
    queue = [kept]
    for i in queue:
        for band in bands[i]:
            fresh = set(buckets.pop(band, ())) - seen
            seen |= fresh
            queue.extend(fresh)
    found.append((-len(queue), kept))

print(len(found))
for negative_size, kept in sorted(found):
    print(kept, -negative_size)
