from functools import cache

n = int(input())
d = list(map(int, input().split()))


@cache
def best(first, last):
    """The least cost of the matrices from `first` to `last`, counted from 1, and its bracketing."""
    if first == last:
        return 0, f"A{first}"
    total, end = min(
        (best(first, end)[0] + best(end + 1, last)[0] + d[first - 1] * d[end] * d[last], end)
        for end in range(first, last)
    )
    return total, "(" + best(first, end)[1] + best(end + 1, last)[1] + ")"


rows, columns, in_order = d[0], d[1], 0
for following in d[2:]:
    in_order += rows * columns * following
    columns = following
print(in_order, *best(1, n), sep="\n")
