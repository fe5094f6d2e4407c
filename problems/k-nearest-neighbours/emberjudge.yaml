difficulty: easy
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: distances, title: {en: Squared distances, zh: 距离的平方}}
  - {name: nearest, title: {en: Nearest samples, zh: 最近的样本}, of: "order[:k]"}
  - {name: votes, title: {en: Their labels, zh: 它们的标签}}
  - {name: winner, title: {en: Winning label and its votes, zh: 得票最多的标签及其票数}, of: "[winner, votes.count(winner)]", after: winner}

mistakes:
  - name: manhattan_distance
    hint:
      zh: "你选出的近邻不对。(3, 3) 和 (0, 5) 哪个离原点更近？"
      en: "You pick the wrong neighbours. Which is nearer the origin, (3, 3) or (0, 5)?"
    variants:
      - replace:
          "(row[j] - query[j]) ** 2": "abs(row[j] - query[j])"

  - name: vote_tie_to_smallest_label
    hint:
      zh: "平票时你似乎比较了标签的大小。再读一遍第 3 步。"
      en: "In a tied vote, you seem to compare the labels themselves. Read step 3 again."
    variants:
      - replace:
          "max(votes, key": "max(sorted(votes), key"

  - name: vote_tie_to_first_to_reach
    hint:
      zh: "平票时的结果不对。近邻的标签依次是 1、2、2、1 时，谁应当胜出？"
      en: "Tied votes go wrong. If the neighbours' labels are 1, 2, 2, 1, which should win?"
    variants:
      - replace:
          "max(votes, key=votes.count)": "votes[max(range(k), key=lambda i: votes[: i + 1].count(votes[i]))]"

  - name: distance_tie_by_label
    hint:
      zh: "两个样本距离相同时，你的排序接着比较的是什么？"
      en: "When two samples are equally far, what does your sort compare next?"
    variants:
      - replace:
          "(distances[i], i)": "(distances[i], samples[i][d])"

  - name: distance_tie_to_later
    hint:
      zh: "距离相同的样本，先后顺序不对。请对照样例 2。"
      en: "Equally distant samples are in the wrong order. Compare sample 2."
    variants:
      - replace:
          "(distances[i], i)": "(distances[i], -i)"

  - name: skips_coincident_samples
    hint:
      zh: "查询点与某个样本重合时，这个样本投票了吗？"
      en: "When a query coincides with a sample, does that sample vote?"
    variants:
      - replace:
          "sorted(range(n),": "sorted((i for i in range(n) if distances[i]),"

  - name: unstable_sort
    hint:
      zh: 很多样本距离相同时，你选的近邻不对。你用的排序是稳定的吗？
      en: You pick the wrong neighbours when many distances are equal. Is the sort that you use stable?
    variants:
      - replace:
          "n, m, d, k =": "import numpy as np\n\nn, m, d, k ="
          "sorted(range(n), key=lambda i: (distances[i], i))": "np.argsort(distances)"
      - replace:
          "n, m, d, k =": "import numpy as np\n\nn, m, d, k ="
          "sorted(range(n), key=lambda i: (distances[i], i))": "np.argsort(np.sqrt(distances))"
