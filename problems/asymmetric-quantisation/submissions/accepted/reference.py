x = list(map(float, input().split(",")))

low, high = min(0, *x), max(0, *x)
scale = (high - low) / 255 if high > low else 1
zero = -128 - round(low / scale)
unclipped = [round(value / scale) + zero for value in x]
quantised = [max(-128, min(127, q)) for q in unclipped]
print(zero)
print(*quantised)
print(*(f"{(q - zero) * scale:.4f}" for q in quantised))
