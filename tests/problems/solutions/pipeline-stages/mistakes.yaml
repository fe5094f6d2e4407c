# The package's mistakes, written again by a model from their descriptions alone.
- name: fills_from_the_front
  base: &base ../../../../problems/pipeline-stages/submissions/accepted/independent.py
  replace:
    "stages_needed(costs[size:], low) > later": "len(costs) - size > later and sum(costs[: size + 1]) <= low"
- name: empty_stages
  base: *base
  replace:
    "size = 1": "size = 0"
- name: sorts_the_layers
  base: *base
  replace:
    "solve(layers,": "solve(sorted(layers),"
- name: equal_layer_counts
  base: *base
  replace:
    "    sizes = []": "    sizes, low = [], 0"
    "        size = 1\n        while stages_needed(costs[size:], low) > later:\n            size += 1\n": "        size = len(costs) // (later + 1)\n        low = max(low, sum(costs[:size]))\n"
- name: prints_stage_times
  base: *base
  replace:
    "append(size)": "append(sum(costs[:size]))"
- name: too_many_stages_unchecked
  base: *base
  replace:
    "if stages > len(layers):\n    print(-1)\nelse:\n    solve": "solve"
- name: splits_at_comma_and_space
  base: *base
  replace:
    "json.loads(input())": "[int(part) for part in input().strip()[1:-1].split(', ')]"
