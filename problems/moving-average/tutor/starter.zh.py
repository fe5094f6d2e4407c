n, k = map(int, input().split())  # 第一行：两个整数
x = list(map(int, input().split()))  # 第二行：n 个整数

# TODO: 求出 n 个平均值，各保留 4 位小数输出。
