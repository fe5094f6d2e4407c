n = int(input())
d = list(map(int, input().split()))

# TODO: print the cost from left to right, the least cost, and the bracketing.
