# The package's mistakes, written again by a model from their descriptions alone.
- name: frequency_ignored
  base: &base ../../../../problems/byte-pair-encoding/submissions/accepted/independent.py
  replace:
    "+= times": "+= 1"
- name: once_per_word
  base: *base
  replace:
    "for i in range(len(tokens) - 1):": "for pair in set(zip(tokens, tokens[1:])):"
    "counts[tokens[i], tokens[i + 1]]": "counts[pair]"
- name: tie_first_seen
  base: *base
  replace:
    "min(pair for": "next(pair for"
- name: tie_largest
  base: *base
  replace:
    "min(pair for": "max(pair for"
- name: tie_by_concatenation
  base: *base
  replace:
    "min(pair for pair in counts if counts[pair] == most)": "min((pair for pair in counts if counts[pair] == most), key=\"\".join)"
- name: replace_crosses_tokens
  base: *base
  replace:
    "    out = []": "    return \" \".join(tokens).replace(a + \" \" + b, a + b).split()"
- name: longest_match
  base: *base
  replace:
    "    pieces = list(input().strip())\n    for a, b, _count in rules:\n        pieces = merge(pieces, a, b)": "    rest, pieces = input().strip(), []\n    while rest:\n        pieces.append(max([rest[0]] + [a + b for a, b, _ in rules if rest.startswith(a + b)], key=len))\n        rest = rest[len(pieces[-1]):]"
