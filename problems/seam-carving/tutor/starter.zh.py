h, w, k = map(int, input().split())
image = [list(map(int, input().split())) for _ in range(h)]

# TODO: 删除 k 条接缝，输出每条的能量和列号，最后输出图像。
