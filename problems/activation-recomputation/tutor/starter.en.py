n, budget = map(int, input().split())
sizes = list(map(int, input().split()))
times = list(map(int, input().split()))

# TODO: print the least extra time, the plan and its peak; or -1.
