# The package's mistakes, written again by a model from their descriptions alone.
- name: greedy_by_subtree_f1
  base: &base ../../../../problems/prune-tree-f1/submissions/accepted/independent.py
  replace:
    "    for (tp1, fp1), leaves1 in first.items():\n": "    [((a, b), leaves_a)], [((c, e), leaves_b)], [(tp, fp)] = first.items(), second.items(), table\n    return table if tp / max(1, tp + fp + ones) >= (a + c) / max(1, a + c + b + e + ones) else {(a + c, b + e): leaves_a + leaves_b}\n    for (tp1, fp1), leaves1 in first.items():\n"
- name: greedy_by_accuracy
  base: *base
  replace:
    "    for (tp1, fp1), leaves1 in first.items():\n": "    [((a, b), leaves_a)], [((c, e), leaves_b)], [(tp, fp)] = first.items(), second.items(), table\n    return table if tp - fp >= a + c - b - e else {(a + c, b + e): leaves_a + leaves_b}\n    for (tp1, fp1), leaves1 in first.items():\n"
- name: equal_goes_right
  base: *base
  replace:
    "<= threshold": "< threshold"
- name: relabels_by_majority
  base: *base
  replace:
    "    table = {(": "    if left:\n        label = int(2 * ones > len(rows))\n    table = {("
- name: root_never_pruned
  base: *base
  replace:
    "    low, high = [], []": "    if node == 1:\n        table = {}\n    low, high = [], []"
- name: zero_f1_keeps_leaves
  base: *base
  replace:
    "results = [": "least = {}\nfor (tp, fp), leaves in sorted(outcomes(1, samples).items()):\n    least.setdefault(tp, (fp, leaves))\nresults = ["
    "for (tp, fp), leaves in outcomes(1, samples).items()]": "for tp, (fp, leaves) in least.items()]"
- name: features_from_zero
  base: *base
  replace:
    "feature - 1": "feature"
- name: greedy_by_overall_f1
  base: *base
  replace:
    "results = [": "def score_now():\n    reached = []\n    for row in samples:\n        node = nodes[1]\n        while node[0]:\n            node = nodes[node[0] if row[node[2] - 1] <= node[3] else node[1]]\n        reached.append((node[4], row[-1]))\n    return f1(reached.count((1, 1)), reached.count((1, 0)))\n\n\ndef prune(i):\n    node = nodes[i]\n    if not node[0]:\n        return 1\n    leaves = prune(node[0]) + prune(node[1])\n    before = score_now()\n    nodes[i] = (0, 0, 0, 0, node[4])\n    if score_now() >= before:\n        return 1\n    nodes[i] = node\n    return leaves\n\n\nleaves = prune(1)\nresults = ["
    "[(f1(tp, fp), leaves) for (tp, fp), leaves in outcomes(1, samples).items()]": "[(score_now(), leaves)]"
