difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
function:
  name: roc_auc
  parameters:
    labels: json
    scores: array

steps:
  - {name: counts, title: {en: Positives and negatives, zh: 正例数和负例数}, of: "[positives, negatives]", after: negatives}
  - {name: tied, title: {en: "Labels at each score, from the lowest", zh: 各分数下的标签（从低到高）}}
  - {name: auc, title: {en: AUC, zh: AUC}, of: earned / (positives * negatives)}

mistakes:
  - name: ties_earn_nothing
    hint:
      zh: 有重复分数时你的 AUC 偏低。给所有样本打同一个分的模型，AUC 应该是多少？
      en: Your AUC is too low when scores repeat. What should a model that gives everyone one score get?
    variants:
      - replace:
          " + tied.count(0) / 2": ""
  - name: ties_earn_one
    hint:
      zh: 有重复分数时你的 AUC 偏高。分数相同时，正样本算赢了负样本吗？
      en: Your AUC is too high when scores repeat. Does a positive beat a negative with the same score?
    variants:
      - replace:
          "tied.count(0) / 2": "tied.count(0)"
  - name: ties_by_input_order
    hint:
      zh: 把分数相同的样本换个顺序，你的结果还一样吗？
      en: Shuffle examples that have equal scores. Does your result stay the same?
    variants:
      - replace:
          "key=lambda pair: pair[0]": "key=id"
      - replace:
          "key=lambda pair: pair[0]": "key=id"
          "example: example[0])": "example: -example[0])[::-1]"
  - name: reversed_order
    hint:
      zh: 对一个把两类完全分对的模型，你返回的是多少？
      en: What do you return for a model that separates the classes perfectly?
    variants:
      - replace:
          "example: example[0]": "example: -example[0]"
  - name: one_class
    hint:
      zh: 一个可比较的样本对都没有时，应该返回什么？
      en: What should happen when there is no pair to compare?
    variants:
      - replace:
          "return None": "return 0.0"
      - replace:
          "return None": "return 0.5"
      - replace:
          "return None": "pass"
      - replace:
          "return None": "return float('nan')"
  - name: thresholded_scores
    hint:
      zh: AUC 考察的是所有阈值。你是不是中途丢掉了分数之间的大小关系？
      en: The AUC covers every threshold. Have you lost the order of the scores on the way?
    variants:
      - replace:
          "scores.tolist()": "(scores >= 0.5).tolist()"
  - name: flipped_below_half
    hint:
      zh: 你的 AUC 从不低于 0.5。比随机猜还差的分类器，AUC 是多少？
      en: Your AUC is never below 0.5. What should a classifier get that is worse than chance?
    variants:
      - replace:
          "return earned /": "return max(earned, positives * negatives - earned) /"
  - name: one_example_is_too_few
    hint:
      zh: 某一类只有一个样本时你放弃了。这时还能不能配出正负样本对？
      en: You give up when a class has just one example. Are there still pairs to count?
    variants:
      - replace:
          "positives == 0": "positives <= 1"
      - replace:
          "negatives == 0": "negatives <= 1"
      - replace:
          "positives == 0 or negatives == 0": "min(positives, negatives) <= 1"
