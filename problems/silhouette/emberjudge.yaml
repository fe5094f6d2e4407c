difficulty: easy
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: a, title: {en: "Mean distance within the cluster, a", zh: "簇内平均距离 a"}}
  - {name: b, title: {en: "Mean distance to the nearest other cluster, b", zh: "到最近的其他簇的平均距离 b"}}
  - {name: scores, title: {en: "Silhouettes of the points", zh: "各点的轮廓系数"}}
  - {name: means, title: {en: "Mean of each cluster", zh: "各簇的平均值"}, of: "sum(inside) / len(inside)"}
  - {name: overall, title: {en: "Mean of all points", zh: "所有点的平均值"}}

mistakes:
  - name: counts_itself
    hint:
      zh: "你的轮廓系数偏大。簇里只有两个点时，a 是几个距离的平均？"
      en: "Your silhouettes are too high. In a cluster of two, how many distances does a average?"
    variants:
      - replace:
          "(len(own) - 1)": "len(own)"
  - name: skips_equal_points
    hint:
      zh: "有坐标相同的点时就错了。你是怎样区分一个点和与它重合的点的？"
      en: "Points with equal coordinates go wrong. How do you tell a point from its twin?"
    variants:
      - replace:
          "(len(own) - 1)": "max(1, len(own) - own.count(point))"
      - replace:
          "len(own) == 1": "len(own) == own.count(point)"
          "(len(own) - 1)": "(len(own) - own.count(point))"
  - name: other_clusters_pooled
    hint:
      zh: "两个簇时是对的，三个簇就错了。b 涉及哪些点？"
      en: "Two clusters work, but three do not. Which points does b cover?"
    variants:
      - replace:
          "min(total_distance(point, members) / len(members) for members in others)": "total_distance(point, sum(others, [])) / sum(map(len, others))"
      - replace:
          "min(total_distance(point, members) / len(members) for members in others)": "sum(total_distance(point, members) / len(members) for members in others) / len(others)"
  - name: nearest_point_or_centre
    hint:
      zh: "你的 b 偏小。到某一个位置的距离，等于到一个簇的平均距离吗？"
      en: "Your b is too small. Is the distance to one place the same as the mean distance to a cluster?"
    variants:
      - replace:
          "total_distance(point, members) / len(members)": "min(math.dist(point, member) for member in members)"
      - replace:
          "total_distance(point, members) / len(members)": "math.dist(point, [sum(column) / len(members) for column in zip(*members)])"
  - name: wrong_distance
    hint:
      zh: "把你的距离和题面的公式比一比。(0, 0) 和 (3, 4) 相距多远？"
      en: "Compare your distance with the formula. How far apart are (0, 0) and (3, 4)?"
    variants:
      - replace:
          "math.dist(point, member)": "sum((x - y) ** 2 for x, y in zip(point, member))"
      - replace:
          "math.dist(point, member)": "sum(abs(x - y) for x, y in zip(point, member))"
  - name: lone_point_scores_one
    hint:
      zh: "簇里只有一个点时，它的轮廓系数是多少？"
      en: "What does a point score when it is alone in its cluster?"
    variants:
      - replace:
          "    if len(own) == 1:\n        return 0.0\n": ""
          "(len(own) - 1)": "max(1, len(own) - 1)"
  - name: divides_by_zero
    hint:
      zh: "两个簇的点全部重合时会怎样？"
      en: "What happens when two clusters lie wholly on the same spot?"
    variants:
      - replace:
          "    if max(a, b) == 0:\n        return 0.0\n": ""
  - name: noise_as_cluster
    hint:
      zh: "没有噪声时是对的。标签为 -1 的点起什么作用？"
      en: "Inputs without noise work. What part do the points labelled -1 play?"
    variants:
      - replace:
          " if row[d] != -1": ""
      - replace:
          "clusters.items() if other != label]": "clusters.items() if other != label]\n    others += filter(None, [[row[:d] for row in rows if row[d] == -1]])"
  - name: overall_mean
    hint:
      zh: "只有最后一行不对。它是对什么求平均，一共有多少个？"
      en: "Only your last line is wrong. What does it average, and how many of those are there?"
    variants:
      - replace:
          "sum(scores) / len(scores)": "sum(means) / len(means)"
      - replace:
          "sum(scores) / len(scores)": "sum(scores) / n"
  - name: cluster_order
    hint:
      zh: "数值都是对的。各个簇应按什么顺序输出？"
      en: "Your values are right. In what order do the clusters come?"
    variants:
      - replace:
          "sorted(clusters)": "clusters"
      - replace:
          "sorted(clusters)": "sorted(clusters, key=str)"
