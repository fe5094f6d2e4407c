difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: total, title: {en: Greatest sum of scores, zh: 最大的分数之和}}
  - {name: tokens, title: {en: Tokens, zh: 切分出的 token}, of: tokens, after: total}

mistakes:
  - name: longest_match
    hint:
      zh: "你的分数之和有时偏低。眼下最长的子词，一定属于最优的切分吗？"
      en: "Your sum is sometimes too low. Is the longest piece that matches always part of the best cut?"
    variants:
      - replace: {"(option[0], -option[1], option[2])": "option[2]"}

  - name: fewest_tokens_first
    hint:
      zh: "你的 token 很少，分数之和却不是最大的。应当先比较什么？"
      en: "You use few tokens, but your sum is not the greatest. What is compared first?"
    variants:
      - replace: {"(option[0], -option[1], option[2])": "(-option[1], option[0], option[2])"}

  - name: unknown_only_when_stuck
    hint:
      zh: "你漏掉了一些切分。某个位置能匹配较长的子词时，还能用未知 token 吗？"
      en: "You overlook some cuts. May a token be unknown where a longer piece matches?"
    variants:
      - replace: {"if text[start] not in scores:": "if not found:"}

  - name: any_letter_unknown
    hint:
      zh: "你的分数之和有时偏高。哪些字母才可以当作未知 token？"
      en: "Your sum is sometimes too high. Which letters may be unknown?"
    variants:
      - replace: {"if text[start] not in scores:": "if True:"}

  - name: unknown_written_as_letter
    hint:
      zh: "分数是对的。未知 token 应当写成什么？"
      en: "The sums are right. How is an unknown token written?"
    variants:
      - replace: {'"<unk>"': "text[start]"}

  - name: unknowns_joined
    hint:
      zh: "连续几个未知的字母，应当输出几个 token？"
      en: "How many tokens should several unknown letters in a row give?"
    variants:
      - replace: {"        tokens.append(token)": "        if token != '<unk>' or tokens[-1:] != [token]:\n            tokens.append(token)"}

  - name: longest_piece_missed
    hint:
      zh: "词表中最长的子词你从来没有用上。检查循环的边界。"
      en: "You never use the vocabulary's longest pieces. Check the bounds of your loop."
    variants:
      - replace: {"max(map(len, scores))": "max(max(map(len, scores)) - 1, 1)"}
      - replace: {"max(map(len, scores))": "7"}

  - name: tie_ignores_count
    hint:
      zh: "分数是对的。分数相同的几种切分，接下来该比较什么？"
      en: "The sums are right. What is compared next, among cuts with the same sum?"
    variants:
      - replace: {"(option[0], -option[1], option[2])": "(option[0], option[2])"}
      - replace: {"(option[0], -option[1], option[2])": "(option[0], -option[2])"}

  - name: tie_in_wrong_order
    hint:
      zh: "分数和 token 的个数都对。两者都相同时，应当先让哪一个 token 尽量长？"
      en: "The sums and the numbers of tokens are right. When both tie, which token should be long first?"
    variants:
      - replace: {"-option[1], option[2])": "-option[1], -option[2])"}
      - replace:
          "{piece: int(score)": "{piece[::-1]: int(score)"
          "input().strip()": "input().strip()[::-1]"
          "print(*tokens)": "print(*(token if token == '<unk>' else token[::-1] for token in tokens[::-1]))"
      - replace:
          "{piece: int(score)": "{piece[::-1]: int(score)"
          "-option[1], option[2])": "-option[1], -option[2])"
          "input().strip()": "input().strip()[::-1]"
          "print(*tokens)": "print(*(token if token == '<unk>' else token[::-1] for token in tokens[::-1]))"
