count, m, d, classes = map(int, input().split())
trees = [[input().split() for _ in range(int(input()))] for _ in range(count)]
samples = [list(map(float, input().split())) for _ in range(m)]

# TODO: for each sample, print the predicted class and each class's votes.
