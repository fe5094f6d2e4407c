n, d = map(int, input().split())
rows = [[int(field) if field else None for field in input().strip().split(",")] for _ in range(n)]

# TODO: None in rows is a gap. Fill and standardise each column, then print by rows.
