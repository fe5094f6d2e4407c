n, d = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(n)]  # d 个坐标，然后是标签

# TODO: 输出每个点的轮廓系数、每个簇的平均值和总的平均值。
