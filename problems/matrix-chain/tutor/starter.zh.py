n = int(input())
d = list(map(int, input().split()))

# TODO: 输出从左到右相乘的代价、最小代价和加括号方式。
