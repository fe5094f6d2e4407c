difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: counts, title: {en: Count of each pair, zh: 各相邻对的出现次数}, of: "[[' '.join(pair), count] for pair, count in counts.items()]", after: a}
  - {name: splits, title: {en: Words after each merge, zh: 每次合并后的词}, of: "[' '.join(each) for each in splits.values()]", after: splits}
  - {name: rules, title: {en: Number of rules, zh: 规则的条数}, of: len(rules)}

mistakes:
- name: frequency_ignored
  hint:
    zh: 次数偏小。一个出现很多次的单词应该贡献多少？
    en: Your counts are too low. How much should a frequent word contribute?
  variants:
  - replace:
      += frequencies[word]: += 1
- name: once_per_word
  hint:
    zh: 单词里有重复片段时次数偏小。同一对在一个单词里出现两处该怎么算？
    en: Counts are too low when a word repeats itself. What if a pair occurs twice in one word?
  variants:
  - replace:
      in pairwise(tokens): in set(pairwise(tokens))
- name: tie_first_seen
  hint:
    zh: 次数相同时选错了。你的结果是否取决于单词的输入顺序？
    en: You choose wrongly among equal counts. Does your result depend on the order of the words?
  variants:
  - replace:
      (-counts[pair], pair): -counts[pair]
- name: tie_largest
  hint:
    zh: 次数相同时选错了。次数和字典序的比较方向一样吗？
    en: You choose wrongly among equal counts. Are counts and tokens compared in the same direction?
  variants:
  - replace:
      'min(counts, key=lambda pair: (-counts[pair], pair))': 'max(counts, key=lambda pair: (counts[pair], pair))'
- name: tie_by_concatenation
  hint:
    zh: 并列的两对中，一个的左 token 是另一个的前缀时，你选错了。你比较的是什么？
    en: You break a tie wrongly when one left token is a prefix of the other. What exactly do you compare?
  variants:
  - replace:
      (-counts[pair], pair): (-counts[pair], pair[0] + pair[1])
- name: replace_crosses_tokens
  hint:
    zh: 有些不该合并的 token 被合并了。匹配到的一定是两个完整的 token 吗？
    en: Tokens are merged that no rule names. Is each match made of two whole tokens?
  variants:
  - replace:
      return merged: return " ".join(tokens).replace(a + " " + b, a + b).split()
- name: longest_match
  hint:
    zh: 规则对了，切分却不对。两条规则争同一个字母时，谁优先？
    en: Your rules are right, but the splits are not. When two rules want the same letter, which wins?
  variants:
  - replace:
      ? "    tokens = list(word)\n    for a, b, _ in rules:\n        tokens = merge(tokens, a, b)"
      : "    tokens = []\n    while word:\n        known = [a + b for a, b, _ in rules if word.startswith(a + b)]\n        tokens.append(max(known, key=len, default=word[0]))\n        word = word[len(tokens[-1]) :]"
- name: overlaps_not_counted
  hint:
    zh: 同一个字母连续出现时，计数偏小。a a a 里有几个 (a, a)？
    en: Your counts are too low where a letter repeats. How often does a a a hold the pair (a, a)?
  variants:
    - replace:
        "for pair in pairwise(tokens):": "for pair in set(pairwise(tokens)):"
        "+= frequencies[word]": "+= frequencies[word] * (len(tokens) - len(merge(tokens, *pair)))"
- name: overlaps_merged
  hint:
    zh: 同一个字母连续出现时，合并出了多余的字母。合并之后，扫描应该从哪里继续？
    en: Letters multiply where one repeats. After a merge, where should the scan go on?
  variants:
    - replace:
        "i += 2 if found else 1": "i += 2 if found and tokens[i + 1 : i + 3] != [a, b] else 1"
- name: always_m_rules
  hint:
    zh: 没有可合并的对时，你的程序出错了。规则一定有 m 条吗？
    en: Your program goes wrong when the pairs run out. Must there be m rules?
  variants:
    - replace:
        "print(len(rules))": "print(m)"
    - replace:
        "    if not counts:\n        break\n": ""
