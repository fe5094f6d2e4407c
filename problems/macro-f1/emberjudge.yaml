difficulty: easy
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: precision, title: {en: "Labels in order, with precision", zh: 依次排列的标签及其精确率}, of: "[label, precision]", after: precision}
  - {name: recall, title: {en: "Labels, precision and recall", zh: 标签、精确率和召回率}, of: "[label, precision, recall]", after: recall}
  - {name: f1, title: {en: "Labels, precision, recall and F1", zh: 标签、精确率、召回率和 F1}, of: "[label, precision, recall, f1]", after: f1}
  - {name: macro, title: {en: Macro means, zh: 宏平均}}

mistakes:
  - name: precision_and_recall_swapped
    hint:
      zh: "F1 是对的，前两列却不对。精确率的分母数的是哪些样本？"
      en: "F1 is right, but the two columns before it are not. Which samples does precision's denominator count?"
    variants:
      - replace:
          "precision = ratio(tp, predicted": "precision = ratio(tp, truth"
          "recall = ratio(tp, truth": "recall = ratio(tp, predicted"

  - name: f1_of_the_means
    hint:
      zh: "只有最后一个数不对。宏平均 F1 是先求平均，还是先算 F1？"
      en: "Only the last number is wrong. For macro F1, which comes first: the mean or the F1?"
    variants:
      - replace:
          "print(*(f": "macro[2] = ratio(2 * macro[0] * macro[1], macro[0] + macro[1])\nprint(*(f"

  - name: classes_weighted
    hint:
      zh: "各类别的指标是对的。求平均时，样本多的类别应当占更大的比重吗？"
      en: "Each class's figures are right. Should a class with more samples weigh more in the mean?"
    variants:
      - replace:
          "sum(column) / len(labels)": "sum(value * truth.count(label) for value, label in zip(column, labels)) / n"
      - replace:
          "sum(column) / len(labels)": "sum(a == b for a, b in zip(truth, predicted)) / n"

  - name: misses_classes
    hint:
      zh: "你漏掉了一些类别。只在其中一行出现的标签算不算类别？"
      en: "You miss some classes. Is a label that occurs in only one of the lists a class?"
    variants:
      - replace:
          "set(truth + predicted)": "set(truth)"
      - replace:
          "set(truth + predicted)": "set(predicted)"

  - name: means_count_too_few_classes
    hint:
      zh: "各类别的指标是对的，宏平均却偏大。你是按几个类别求的平均？"
      en: "Each class's figures are right, but your means are too high. Over how many classes do you average?"
    variants:
      - replace:
          "/ len(labels)": "/ len(set(truth))"
      - replace:
          "/ len(labels)": "/ len(set(predicted))"

  - name: counts_absent_labels
    hint:
      zh: "标签不连续时，你的类别太多了。从未出现的标签算不算类别？"
      en: "You have too many classes when the labels have gaps. Is a label that never occurs a class?"
    variants:
      - replace:
          "sorted(set(truth + predicted))": "range(max(truth + predicted) + 1)"
      - replace:
          "/ len(labels)": "/ (max(labels) + 1)"

  - name: labels_out_of_order
    hint:
      zh: "各行的内容是对的，顺序不对。标签 2 和 10 哪个在前？"
      en: "The lines are right, but not their order. Which comes first, label 2 or label 10?"
    variants:
      - replace:
          "sorted(set(truth + predicted))": "sorted(set(truth + predicted), key=str)"
      - replace:
          "sorted(set(truth + predicted))": "list(set(truth + predicted))"
      - replace:
          "sorted(set(truth + predicted))": "list(dict.fromkeys(truth + predicted))"

  - name: zero_denominator
    hint:
      zh: "一个类别从未被预测到，或者一次也没预测对时，你的三个分式各是多少？"
      en: "What are your three fractions for a class that is never predicted, or never rightly?"
    variants:
      - replace:
          " if denominator else 0.0": ""
      - replace:
          "ratio(2 * precision * recall, precision + recall)": "2 * precision * recall / (precision + recall)"
      - replace:
          "else 0.0": "else 1.0"
      - replace:
          "table = []": "table, f1 = [], 0"
          "ratio(2 * precision * recall, precision + recall)": "ratio(2 * precision * recall, precision + recall) or f1"
      - replace:
          "else 0.0": "else float(\"nan\")"

  - name: denominator_raised_to_one
    hint:
      zh: "精确率和召回率是对的，但两者都低时 F1 偏小。P + R 在 0 和 1 之间时，你除以了几？"
      en: "Precision and recall are right, but F1 is too small when both are low. What do you divide by when P + R is between 0 and 1?"
    variants:
      - replace:
          "numerator / denominator if denominator else 0.0": "numerator / max(denominator, 1)"

  - name: skips_zero_classes
    hint:
      zh: "你的宏平均偏大。指标全为 0 的类别计入平均了吗？"
      en: "Your means are too high. Do classes that score 0 count in them?"
    variants:
      - replace:
          "/ len(labels)": "/ max(1, sum(value > 0 for value in column))"

  - name: rounds_too_early
    hint:
      zh: "你的结果只差在最后一位。参与计算的值是不是已经舍入过了？"
      en: "You are off only in a last digit. Were the values that you compute with already rounded?"
    variants:
      - replace:
          "sum(column)": "sum(round(value, 4) for value in column)"
      - replace:
          "numerator / denominator": "round(numerator / denominator, 4)"
