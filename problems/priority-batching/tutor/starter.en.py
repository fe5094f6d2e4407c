n, max_requests, max_tokens, overhead = map(int, input().split())
requests = [tuple(map(int, input().split())) for _ in range(n)]  # (a, p, l)

# TODO: print the number of batches, then each request's finishing time.
