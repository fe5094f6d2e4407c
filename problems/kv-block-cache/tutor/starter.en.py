n, block_size, capacity = map(int, input().split())
requests = [tuple(map(int, input().split())) for _ in range(n)]  # (d, L)

# TODO: for each request, print the tokens computed and the blocks evicted, or -1.
