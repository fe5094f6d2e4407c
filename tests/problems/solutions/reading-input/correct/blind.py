import json
import sys

lines = sys.stdin.read().split("\n")
groups = [
    [int(x) for x in lines[0].split()],
    [int(x) for x in lines[1].split(",")],
    [x for row in json.loads(lines[2]) for x in row],
    json.loads(lines[3])["rewards"],
    [int(x) for line in lines[4:] for x in line.split()],
]
for group in groups:
    print(len(group), sum(group))
