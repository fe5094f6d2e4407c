difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: theta, title: {en: Each class's word probabilities, zh: 各类别中各词的概率}}
  - {name: scores, title: {en: Each class's score, zh: 各类别的得分}}
  - {name: answer, title: {en: Predicted label and posterior, zh: 预测的标签和后验概率}, of: "[labels[best], posterior]", after: posterior}

mistakes:
  - name: wrong_prior
    hint:
      zh: "查询里一个词也没有时，后验概率应当是多少？检查你的先验。"
      en: "What should the posterior be for a query with no words? Check your priors."
    variants:
      - replace:
          "len(texts) / n": "1"
      - replace:
          "len(texts) / n": "(len(texts) + alpha) / (n + alpha * len(labels))"
      - replace:
          "len(texts) / n": "sum(totals) or 1e-300"

  - name: wrong_denominator
    hint:
      zh: "把一个类别的各词概率加起来，你得到的是 1 吗？"
      en: "Add up the word probabilities of one class. Do you get 1?"
    variants:
      - replace:
          "alpha * size": "alpha"
      - replace:
          "alpha * size": "size"
      - replace:
          "alpha * size": "alpha * len(labels)"
      - replace:
          "sum(totals) +": "len(texts) +"
      - replace:
          "alpha * size": "alpha * max(1, sum(any(row[j] for row in rows) for j in range(size)))"

  - name: always_adds_one
    hint:
      zh: "α = 1 时你是对的。别的 α 呢？"
      en: "You are right when α is 1. What of other values?"
    variants:
      - replace:
          "float(alpha)": "1"

  - name: ignores_repeats
    hint:
      zh: "一个词在文本中出现多次时，你把它算了几次？"
      en: "When a word occurs several times in a text, how often do you count it?"
    variants:
      - replace:
          "x[j] * math": "(x[j] > 0) * math"
      - replace:
          "sum(text[j] for": "sum(text[j] > 0 for"

  - name: underflows
    hint:
      zh: "文本很长时你会出错。得分是 -2000 时，你的分子和分母各是多少？"
      en: "You go wrong on long texts. What are your numerator and denominator when the scores are near -2000?"
    variants:
      - replace:
          "1 / sum(math.exp(score - top)": "math.exp(top) / sum(math.exp(score)"
      - replace:
          "1 / sum(math.exp(score - top) for score in scores)": "math.exp(top) / (sum(map(math.exp, scores)) or math.nan)"
      - replace:
          "sum(x[j] * math.log(thetas[c][j]) for j in range(size))": "math.log(math.prod(thetas[c][j] ** x[j] for j in range(size)))"

  - name: prints_the_position
    hint:
      zh: "概率是对的。标签不是 0、1、2……时，你输出的是什么？"
      en: "The probabilities are right. What do you print when the labels are not 0, 1, 2 and so on?"
    variants:
      - replace:
          "print(labels[best]": "print(best"

  - name: tie_to_another_label
    hint:
      zh: "两个类别得分相同时，你选了哪一个？"
      en: "Which of two classes with the same score do you choose?"
    variants:
      - replace:
          "best = min(": "best = max("
      - replace:
          "sorted({row[-1] for row in rows})": "list(dict.fromkeys(row[-1] for row in rows))"
      - replace:
          "sorted({row[-1] for row in rows})": "sorted({row[-1] for row in rows}, key=str)"
      - replace:
          "sorted({row[-1] for row in rows})": "list({row[-1] for row in rows})"

  - name: compares_scores_exactly
    hint:
      zh: "数学上相等的两个得分，用浮点数算出来一定相等吗？再读一遍关于并列的说明。"
      en: "Do two equal scores always come out equal in floating point? Read the note on ties again."
    variants:
      - replace:
          "top - score < 1e-9": "score == top"
      - replace:
          "top - score < 1e-9": "score == top"
          "sum(x[j]": "math.fsum(x[j]"
