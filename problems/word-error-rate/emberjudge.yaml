difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: words, title: {en: Words of each reference and hypothesis, zh: 参考文本和识别结果的单词}, of: sentence.split()}
  - {name: counts, title: {en: "Substitutions, deletions and insertions", zh: 替换数、删除数和插入数}}
  - {name: rate, title: {en: Word error rate, zh: 词错误率}}

mistakes:
  - name: case_kept
    hint:
      zh: "你多算了替换。The 和 the 是同一个单词吗？"
      en: "You count too many substitutions. Are The and the the same word?"
    variants:
      - replace: {".lower()": ""}

  - name: marks_do_not_separate
    hint:
      zh: "有标点的句子你切得不对。“yes,please”规范化之后是哪几个单词？"
      en: "You split sentences with punctuation wrongly. Which words does “yes,please” give?"
    variants:
      - replace: {'replace(mark, " ")': 'replace(mark, "")'}
      - replace: {'replace(mark, " ")': "replace(mark, mark)"}

  - name: apostrophe_lost
    hint:
      zh: "“we're”规范化之后应当是什么？"
      en: "What should “we're” be once it is normalised?"
    variants:
      - replace: {'",.?!"': '",.?!''"'}
      - replace: {".lower()": ".lower().replace(\"'\", '')"}

  - name: borders_left_at_zero
    hint:
      zh: "你的编辑次数偏少。把空句子变成三个单词，需要几次编辑？"
      en: "You count too few edits. How many turn an empty sentence into three words?"
    variants:
      - replace:
          "[(j, 0) for": "[(0, 0, 0) for"
          "[(i, 0)]": "[(0, 0, 0)]"
          "above[j][1] + differs": "above[j][1] + differs, above[j][2]"
          "above[j + 1][1]": "above[j + 1][1], above[j + 1][2] + 1"
          "row[j][1]": "row[j][1], row[j][2]"
          "edits, substitutions = row[-1]": "edits, substitutions, deletions = row[-1]"
          "    deletions = (edits - substitutions + len(reference) - len(hypothesis)) // 2\n": ""

  - name: border_edits_have_no_kind
    hint:
      zh: "WER 是对的，但 S、D、I 之和有时小于编辑次数。句子开头的删除和插入，你都数到了吗？"
      en: "The WER is right, but S, D and I sometimes add up to too few edits. Do you count deletions and insertions at the start of a sentence?"
    variants:
      - replace:
          "[(j, 0) for": "[(j, 0, 0, j) for"
          "[(i, 0)]": "[(i, 0, 0, 0)]"
          "above[j][1] + differs": "above[j][1] + differs, *above[j][2:]"
          "above[j + 1][1]": "above[j + 1][1], above[j + 1][2] + 1, above[j + 1][3]"
          "row[j][1]": "row[j][1], row[j][2], row[j][3] + 1"
          "    edits, substitutions = row[-1]": "    errors.append(row[-1][0])\n    return row[-1][1:]"
          "    errors.append(sum(counts))\n": ""
      - replace:
          "[(j, 0) for": "[(j, 0, 0, 0) for"
          "[(i, 0)]": "[(i, 0, 0, 0)]"
          "above[j][1] + differs": "above[j][1] + differs, *above[j][2:]"
          "above[j + 1][1]": "above[j + 1][1], above[j + 1][2] + 1, above[j + 1][3]"
          "row[j][1]": "row[j][1], row[j][2], row[j][3] + 1"
          "    edits, substitutions = row[-1]": "    errors.append(row[-1][0])\n    return row[-1][1:]"
          "    errors.append(sum(counts))\n": ""

  - name: most_matches_first
    hint:
      zh: "你的编辑次数不总是最少。一次替换算几次编辑？编辑次数和匹配数，哪个优先？"
      en: "Your edits are not always the fewest. How many edits is a substitution, and do edits or matches come first?"
    variants:
      - replace: {"min(pair, delete, insert)": "min(pair, delete, insert, key=lambda each: (sum(each), each[0]))"}
      - replace: {"min(pair, delete, insert)": "min(delete, insert) if differs else pair"}

  - name: tie_ignores_substitutions
    hint:
      zh: "编辑的总次数是对的，三种编辑的分配不对。总次数相同时，应当取哪一种？"
      en: "Your totals are right, but not how they are shared out. Which way wins among those with as many edits?"
    variants:
      - replace: {"min(pair, delete, insert)": "min(pair, delete, insert, key=lambda each: each[0])"}
      - replace: {"min(pair, delete, insert)": "min(delete, insert, pair, key=lambda each: each[0])"}
      - replace: {"min(pair, delete, insert)": "min(delete, insert, pair, key=lambda each: each[0]) if differs else pair"}
      - replace: {"min(pair, delete, insert)": "min(pair, delete, insert, key=lambda each: (each[0], -each[1]))"}

  - name: deletions_and_insertions_swapped
    hint:
      zh: "WER 是对的。识别结果漏掉一个单词，算哪一种编辑？"
      en: "The WER is right. Which edit is it when the hypothesis misses a word?"
    variants:
      - replace: {"count_edits(reference, hypothesis)\n": "count_edits(hypothesis, reference)\n"}

  - name: mean_of_rates
    hint:
      zh: "每一对的结果都对。长句和短句在 WER 中的分量一样吗？"
      en: "Each pair is right. Do a long sentence and a short one weigh the same in the WER?"
    variants:
      - replace: {"sum(errors) / sum(lengths)": "sum(e / max(n, 1) for e, n in zip(errors, lengths)) / len(errors)"}
      - replace: {"sum(errors) / sum(lengths)": "sum(e / n for e, n in zip(errors, lengths) if n) / sum(map(bool, lengths))"}

  - name: wrong_denominator
    hint:
      zh: "每一对的结果都对。WER 的分母数的是哪些单词？"
      en: "Each pair is right. Which words does the WER's denominator count?"
    variants:
      - replace: {"append(len(reference))": "append(len(hypothesis))"}
      - replace: {"append(len(reference))": "append(max(len(reference), len(hypothesis)))"}
      - replace: {"append(len(reference))": "append(len(reference) + 1)"}

  - name: rate_capped
    hint:
      zh: "识别结果比参考文本长得多时，WER 最大能是多少？"
      en: "How large can the WER be when the hypothesis is far longer than the reference?"
    variants:
      - replace: {"sum(errors) / sum(lengths)": "min(sum(errors) / sum(lengths), 1)"}

  - name: empty_sentence_crashes
    hint:
      zh: "有些行你读不进来。句子为空时，标记后面还有空格吗？"
      en: "You cannot read some lines. Does a space follow the label when the sentence is empty?"
    variants:
      - replace: {'input()[len("REF:") :]': 'input().split(" ", 1)[1]'}
