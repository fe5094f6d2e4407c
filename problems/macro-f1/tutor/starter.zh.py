n = int(input())
truth = list(map(int, input().split()))
predicted = list(map(int, input().split()))

# TODO: 输出每个类别的精确率、召回率和 F1，再输出它们的平均值。
