n, max_requests, max_tokens, overhead = map(int, input().split())
requests = [tuple(map(int, input().split())) for _ in range(n)]  # (a, p, l)

# TODO: 输出批次的总数，再输出每个请求的完成时刻。
