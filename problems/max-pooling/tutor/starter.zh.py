height, width = map(int, input().split())
kh, kw, sh, sw, ph, pw = map(int, input().split())
x = [list(map(int, input().split())) for _ in range(height)]

# TODO: 输出结果的高和宽，再输出各窗口的最大值，最后输出它们的索引。
