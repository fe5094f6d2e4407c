from fractions import Fraction

x = [Fraction(word) for word in input().split(",")]
low, *_, high = sorted([0, *x])
width = Fraction(high - low or 255)
below = round(-low * 255 / width)
steps = [min(round(value * 255 / width), 255 - below) for value in x]
print(below - 128)
print(*(step + below - 128 for step in steps))
print(*(f"{float(step * width / 255):.4f}" for step in steps))
