import json

costs = json.loads(input())
k = int(input())

# TODO: print the least bottleneck and each stage's number of layers, or -1.
