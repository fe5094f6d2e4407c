import json

layer = json.loads(input())
alpha, w, a, b, x = (layer[key] for key in ("alpha", "W", "A", "B", "X"))

# TODO: print the number of trainable parameters, the merged weights and the output.
