n = int(input())
truth = list(map(int, input().split()))
predicted = list(map(int, input().split()))

# TODO: print each class's precision, recall and F1, and then their means.
