n, k, rounds = map(int, input().split())
boxes = [tuple(map(int, input().split())) for _ in range(n)]  # (width, height)

# TODO: run the rounds, then print the sorted anchors and the mean IoU.
