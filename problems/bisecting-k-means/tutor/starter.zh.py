n, d, k = map(int, input().split())
points = [list(map(int, input().split())) for _ in range(n)]

# TODO: 二分 k - 1 次，每次输出一行，最后输出每个点的簇编号。
