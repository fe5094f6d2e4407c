xs = [float(word) for word in input().split(",")]
low = min(0, *xs)
high = max(0, *xs)
step = (high - low) / 255
if high == low:
    step = 1
zero = -128 - round(low / step)
codes = []
for x in xs:
    q = round(x / step) + zero
    codes.append(max(-128, min(127, q)))
print(zero)
print(*codes)
print(" ".join(f"{(q - zero) * step:.4f}" for q in codes))
