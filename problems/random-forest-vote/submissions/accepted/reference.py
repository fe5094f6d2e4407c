count, m, d, classes = map(int, input().split())
trees = [[input().split() for _ in range(int(input()))] for _ in range(count)]


def first_greatest(numbers):
    return numbers.index(max(numbers))


def leaf_of(tree, x):
    node = tree[0]
    while node[0] == "N":
        _, feature, threshold, left, right = node
        goes_left = x[int(feature)] <= float(threshold)
        node = tree[int(left if goes_left else right)]
    return list(map(int, node[1:]))


for _ in range(m):
    x = list(map(float, input().split()))
    leaves = [leaf_of(tree, x) for tree in trees]
    choices = [first_greatest(leaf) for leaf in leaves]
    votes = [choices.count(c) for c in range(classes)]
    prediction = first_greatest(votes)
    print(prediction, *votes)
