import json
import sys

# 进程 1 已经写好：读一行，按空格切开，再把每一段转成整数。
rewards = [int(word) for word in input().split()]
print(len(rewards), sum(rewards))

# TODO: 进程 2。把下一行按逗号切开。

# TODO: 进程 3。统计所有内层列表中的数。
rows = json.loads(input())

# TODO: 进程 4。这一行也是 JSON。

# TODO: 进程 5。这段文本包含其余所有行。
rest = sys.stdin.read()
