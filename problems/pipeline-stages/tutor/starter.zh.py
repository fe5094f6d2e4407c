import json

costs = json.loads(input())
k = int(input())

# TODO: 输出最小的瓶颈和各阶段的层数，或者 -1。
