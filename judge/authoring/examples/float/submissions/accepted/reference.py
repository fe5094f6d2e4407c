import math

n = int(input())
x = list(map(float, input().split()))

mean = sum(x) / n
squares = [(value - mean) ** 2 for value in x]
spread = math.sqrt(sum(squares) / n + 1e-5)
print(*(f"{(value - mean) / spread:.4f}" for value in x))
