difficulty: hard
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: centres, title: {en: "Means of the two halves", zh: "两半的均值"}, of: "(mean(first), mean(second))"}
  - {name: halves, title: {en: "SSEs of the two halves", zh: "两半的 SSE"}, of: "[sse(first), sse(second)]", after: "remaining"}
  - {name: gain, title: {en: "Gain of a split", zh: "二分的收益"}, of: "sse(members) - remaining"}
  - {name: total, title: {en: "Total SSE after each round", zh: "每轮之后的 SSE 之和"}}

mistakes:
  - name: splits_the_largest
    hint:
      zh: "第一轮是对的。最大或最松散的簇，二分的收益一定最大吗？"
      en: "Your first round is right. Does the biggest or loosest cluster always gain most from a split?"
    variants:
      - replace:
          "gain(clusters[c])": "sse(clusters[c])"
      - replace:
          "gain(clusters[c])": "len(clusters[c])"
  - name: least_sse_of_halves
    hint:
      zh: "你总是去二分本来就很紧的簇。收益比较的是哪两个量？"
      en: "You prefer to split clusters that are already tight. What does a gain compare?"
    variants:
      - replace:
          "sse(members) - remaining": "-remaining"
  - name: stops_early
    hint:
      zh: "有些点离另一半的均值更近。一次二分到什么时候才结束？"
      en: "Some points are nearer to the other half's mean. When does a bisection end?"
    variants:
      - replace:
          "if first == previous:": "if True:"
      - replace:
          "if first == previous:": "if previous:"
      - replace:
          "while True:": "for turn in range(10):"
          "if first == previous:": "if first == previous or turn == 9:"
  - name: wrong_start
    hint:
      zh: "检查两个中心从哪里出发，以及哪一个是 A。"
      en: "Check where the two centres start, and which of them is A."
    variants:
      - replace:
          "max(pairs, key=lambda pair: squared(*pair))": "sorted(max(pairs, key=lambda pair: squared(*pair)))"
      - replace:
          "max(pairs, key=lambda pair: squared(*pair))": "next(pair for pair in pairs if pair[0] != pair[1])"
  - name: tie_to_last_pair
    hint:
      zh: "有多对点同样远时，二分从哪一对出发？"
      en: "Which pair starts a bisection when several are equally far apart?"
    variants:
      - replace:
          "max(pairs,": "max(list(pairs)[::-1],"
      - replace:
          "max(pairs, key=lambda pair: squared(*pair))": "max(((points[i], points[j]) for j in members for i in members if i < j), key=lambda pair: squared(*pair))"
  - name: tie_to_b
    hint:
      zh: "一个点到两个中心一样远时，你把它分给了谁？"
      en: "Where does a point go when both centres are equally near?"
    variants:
      - replace:
          "a) <= squared": "a) < squared"
  - name: tie_to_last_cluster
    hint:
      zh: "两个簇的收益相同时，应该二分哪一个？"
      en: "Which cluster is split when two have the same gain?"
    variants:
      - replace:
          "max(candidates,": "max(candidates[::-1],"
  - name: renumbers_clusters
    hint:
      zh: "点数和 SSE 看起来是对的。二分之后，各个簇的编号是多少？"
      en: "Your sizes and SSEs look right. Which numbers do the clusters have after a split?"
    variants:
      - replace:
          "clusters[chosen] = first": "clusters.pop(chosen)\n    clusters.append(first)"
      - replace:
          "clusters.append(second)": "clusters.insert(chosen + 1, second)"
  - name: splits_one_spot
    hint:
      zh: "试着二分一个由几个重合的点组成的簇时，会发生什么？"
      en: "What happens when you try to bisect a cluster of several equal points?"
    variants:
      - replace:
          "len({points[i] for i in members})": "len(members)"
  - name: wrong_sse
    hint:
      zh: "把你的 SSE 和定义比一比。0 和 4 这两个点的 SSE 是多少？"
      en: "Compare your SSE with its definition. What is it for the points 0 and 4?"
    variants:
      - replace:
          "squared(points[i], centre) for": "squared(points[i], centre) ** 0.5 for"
      - replace:
          "centre) for i in members)": "centre) for i in members) / len(members)"
  - name: integer_mean
    hint:
      zh: "均值恰为整数时是对的。你算出的 30 和 37 的均值是多少？"
      en: "Means that are whole numbers work. What do you get for the mean of 30 and 37?"
    variants:
      - replace:
          "for i in members) / len(members) for j": "for i in members) // len(members) for j"
      - replace:
          "sum(points[i][j] for i in members) / len(members)": "int(sum(points[i][j] for i in members) / len(members))"
  - name: total_of_halves
    hint:
      zh: "每次二分都是对的。输出的 SSE 包含哪些簇？"
      en: "Your splits are right. Which clusters does the printed SSE cover?"
    variants:
      - replace:
          "sum(map(sse, clusters))": "sse(first) + sse(second)"
  - name: reassigns_at_the_end
    hint:
      zh: "只有最后一行不对。一个点能越过之前的二分，进入别的簇吗？"
      en: "Only your last line is wrong. Can a point ever cross an earlier split?"
    variants:
      - replace:
          "(labels[i] for i in range(n))": "(min(range(k), key=lambda c: squared(point, mean(clusters[c]))) for point in points)"
