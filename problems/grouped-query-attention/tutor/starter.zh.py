def read_rows(count):
    return [list(map(float, input().split())) for _ in range(count)]


n, d, heads, groups, e = map(int, input().split())
mask = list(map(int, input().split()))
x = read_rows(n)
wq, wk, wv = read_rows(d), read_rows(d), read_rows(d)
wo = read_rows(heads * e)

# TODO: 投影、分头、计算带掩码的注意力，再合并，保留 4 位小数。
