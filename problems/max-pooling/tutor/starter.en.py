height, width = map(int, input().split())
kh, kw, sh, sw, ph, pw = map(int, input().split())
x = [list(map(int, input().split())) for _ in range(height)]

# TODO: print the output's size, then the greatest values, then their indices.
