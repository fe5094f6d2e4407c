from emberkit import Input, Int, Real

with Input() as read:
    peaks, warmup, total, min_ratio, start, calls = read.arguments(
        "peaks", "warmup", "total", "min_ratio", "start", "calls"
    )
    read.check("peaks", peaks, Real(0, 1, 4), Int(1, 4))
    read.check("total", total, Int(1, 100000))
    read.check("warmup", warmup, Int(0, total))
    read.check("min_ratio", min_ratio, Real(0, 1, 4))
    read.check("start", start, Int(0, 200000))
    read.check("calls", calls, Int(0, 60))
