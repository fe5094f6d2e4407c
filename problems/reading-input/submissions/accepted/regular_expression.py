import re
import sys

lines = sys.stdin.read().splitlines()
inside_brackets = lines[3][lines[3].index("[") : lines[3].index("]")]
for text in (*lines[:3], inside_brackets, " ".join(lines[4:])):
    numbers = re.findall(r"-?\d+", text)
    print(len(numbers), sum(map(int, numbers)))
