difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: totals, title: {en: Candidates' total scores, zh: 各候选的总分}, of: "[total for total, _ in candidates]", after: kept}
  - {name: kept, title: {en: "Kept sequences, after their totals", zh: 保留的序列（首列为总分）}, of: "[[total, *tokens] for total, tokens in kept]", after: kept}
  - {name: means, title: {en: Results' mean scores, zh: 各结果的平均分}, of: "[total / len(tokens) for total, tokens in results]", after: best}
  - {name: best, title: {en: "Best results, after their totals", zh: 最好的结果（首列为总分）}, of: "[[total, *tokens] for total, tokens in best]", after: best}

mistakes:
- name: ranked_by_total
  hint:
    zh: 你的结果偏向短序列。最后一次排序比较的是什么？
    en: Your results favour short sequences. What does the last sort compare?
  variants:
  - replace:
      -item[0] / len(item[1]): -item[0]
- name: length_without_end
  hint:
    zh: 已结束的序列排得偏后。它们的长度是怎么数的？
    en: Ended sequences rank too low. How do you count their length?
  variants:
  - replace:
      len(item[1]): max(1, len(item[1]) - (item[1][-1] == 0))
- name: unfinished_dropped
  hint:
    zh: 有些序列不见了。步数用完时还在束中的序列该怎么办？
    en: Some sequences are missing. What becomes of those still in the beam when the steps run out?
  variants:
  - replace:
      results += beam: pass
  - replace:
      results += beam: results = results or beam
- name: beam_narrows
  hint:
    zh: 有序列结束后，你漏掉了一些候选。之后每步应该保留几个？
    en: After a sequence ends, you miss some candidates. How many should each later step keep?
  variants:
  - replace:
      candidates[:width]: 'candidates[: width - len(results)]'
- name: places_refilled
  hint:
    zh: 你扩展了本该淘汰的序列。一个候选结束后，它的位置该给别人吗？
    en: You extend sequences that should have been cut. When a candidate ends, does another get its place?
  variants:
  - replace:
      in kept if tokens[-1] != 0]: in candidates if tokens[-1] != 0][:width]
- name: every_ending_collected
  hint:
    zh: 结果里有本该淘汰的序列。以结束符结尾就一定能进入结果集吗？
    en: Your results hold sequences that should have been cut. Is ending enough to become a result?
  variants:
  - replace:
      in kept if tokens[-1] == 0: in candidates if tokens[-1] == 0
- name: ties_to_larger
  hint:
    zh: 并列时顺序反了。整体降序排序对序列本身有什么影响？
    en: Ties come out backwards. What does a descending sort do to the sequences themselves?
  variants:
  - replace:
      'key=lambda item: (-item[0], item[1])': reverse=True
      (-item[0] / len(item[1]), item[1]): (item[0] / len(item[1]), item[1]), reverse=True
- name: average_in_integers
  hint:
    zh: 平均分接近的序列排错了顺序。你的除法保留小数部分了吗？
    en: Sequences with close averages come in the wrong order. Does your division keep the fraction?
  variants:
    - replace:
        "-item[0] / len(item[1])": "-(item[0] // len(item[1]))"
    - replace:
        "-item[0] / len(item[1])": "-item[0] // len(item[1])"
- name: one_candidate_per_sequence
  hint:
    zh: 每个序列只留下了一个后继。B 个名额是由哪些候选来竞争的？
    en: Each sequence keeps only one extension. Which candidates compete for the B places?
  variants:
    - replace:
        "    kept = candidates[:width]": "    firsts = {tuple(each[1][:-1]): each for each in reversed(candidates)}.values()\n    kept = [each for each in candidates if len(each[1]) == 1 or each in firsts][:width]"
- name: stops_at_enough_results
  hint:
    zh: 较长的序列没能进入结果。搜索应该在什么时候停止？
    en: Longer sequences are missing from your results. When may the search stop?
  variants:
    - replace:
        "    candidates = []": "    if len(results) >= width:\n        break\n    candidates = []"
    - replace:
        "    candidates = []": "    if len(results) >= width:\n        beam = []\n    candidates = []"
- name: ties_by_arrival
  hint:
    zh: 得分相同的序列顺序不对。两次排序都用上平局规则了吗？
    en: Sequences with equal scores come in the wrong order. Do both of your sorts use the rule for ties?
  variants:
    - replace:
        "(-item[0], item[1])": "-item[0]"
    - replace:
        "(-item[0] / len(item[1]), item[1])": "-item[0] / len(item[1])"
    - replace:
        "(-item[0], item[1])": "-item[0]"
        "(-item[0] / len(item[1]), item[1])": "-item[0] / len(item[1])"
