difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: distances, title: {en: Squared distances to the centres, zh: 到各中心距离的平方}}
  - {name: labels, title: {en: Each point's cluster, zh: 各点所属的簇}}
  - {name: centres, title: {en: New centres, zh: 新的中心}, of: "[sum(column) / len(members) for column in zip(*members, strict=True)]"}

mistakes:
  - name: stale_labels
    hint:
      zh: "中心是对的。你输出的簇编号是按哪一组中心分配的？"
      en: "Your centres are right. Against which centres were your labels assigned?"
    variants:
      - replace:
          "print(*(nearest(point, centres) for point in points))": "print(*labels)"

  - name: tie_to_last_centre
    hint:
      zh: "一个点到两个中心一样远时，你把它分给了谁？"
      en: "Where does a point go when two centres are equally near?"
    variants:
      - replace:
          "distances.index(min(distances))": "k - 1 - distances[::-1].index(min(distances))"

  - name: empty_cluster_to_origin
    hint:
      zh: "某个簇一个点也没分到时，它的中心去了哪里？"
      en: "When a cluster gets no points, where does its centre go?"
    variants:
      - replace:
          "        if members:": "        centres[cluster] = [0] * d\n        if members:"

  - name: integer_centres
    hint:
      zh: "你的中心全是整数。检查除法和存放中心的类型。"
      en: "Your centres are all whole numbers. Check the division, and the type that stores them."
    variants:
      - replace:
          "sum(column) / len(members)": "sum(column) // len(members)"
      - replace:
          "sum(column) / len(members)": "int(sum(column) / len(members))"

  - name: manhattan_distance
    hint:
      zh: "有些点分错了簇。把你的距离和题面的公式比一比。"
      en: "Some points join the wrong cluster. Compare your distance with the formula."
    variants:
      - replace:
          "(point[j] - centre[j]) ** 2": "abs(point[j] - centre[j])"

  - name: too_many_rounds
    hint:
      zh: "你的中心走得太远了。T = 1 时应当更新几次？"
      en: "Your centres have moved too far. How many updates should T = 1 make?"
    variants:
      - replace:
          "range(rounds)": "range(rounds + 1)"
      - replace:
          "range(rounds)": "range(40)"

  - name: centres_share_points
    hint:
      zh: 第一轮之后，前 k 个点自己也动了。初始中心是这些点的副本吗？
      en: After the first round, the first k points have moved too. Are your first centres copies of them?
    variants:
      - replace:
          "centres[cluster] =": "centres[cluster][:] ="
