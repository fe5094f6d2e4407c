count, m, d, classes = map(int, input().split())
trees = [[input().split() for _ in range(int(input()))] for _ in range(count)]
samples = [list(map(float, input().split())) for _ in range(m)]

# TODO: 对每个样本，输出预测的类别和各类别的票数。
