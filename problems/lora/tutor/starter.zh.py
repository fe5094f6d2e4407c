import json

layer = json.loads(input())
alpha, w, a, b, x = (layer[key] for key in ("alpha", "W", "A", "B", "X"))

# TODO: 输出可训练参数的个数、合并后的权重和这一层的输出。
