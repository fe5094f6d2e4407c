q = int(input())
events = [list(map(int, input().split())) for _ in range(q)]  # [1, j, m, *tokens] / [2, i]

# TODO: for each event, print the entries reused or freed, and the entries held.
