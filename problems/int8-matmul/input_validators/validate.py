from emberkit import Input, Int, Real

SIZE = Int(1, 128)
VALUE = Real(-1_000_000, 1_000_000)

with Input() as read:
    m, k = read.values(M=SIZE, K=SIZE)
    read.matrix("X", VALUE, m, k)
    rows, n = read.values(K=SIZE, N=SIZE)
    read.require(
        rows == k, f"W must have {k} rows, as many as X has columns", f"W 的行数必须等于 X 的列数 {k}"
    )
    read.matrix("W", VALUE, k, n)
