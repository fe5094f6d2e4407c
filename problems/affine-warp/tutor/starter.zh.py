height, width = map(int, input().split())
image = [list(map(int, input().split())) for _ in range(height)]
a, b, tx = map(float, input().split())
c, d, ty = map(float, input().split())
out_height, out_width, fill = map(int, input().split())

# TODO: 求出每个输出像素在原图上的位置，再做双线性插值。
