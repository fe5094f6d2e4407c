difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: distances, title: {en: Squared distances, zh: 距离的平方}, of: "[[sum((p - q) ** 2 for p, q in zip(a, b)) for b in points] for a in points]", after: neighbours}
  - {name: neighbours, title: {en: Each point's neighbours, zh: 各点的邻居}}
  - {name: core, title: {en: Core points, zh: 核心点}, of: "[i for i in range(n) if core[i]]", after: core}
  - {name: noise, title: {en: Number of noise points, zh: 噪声点的个数}, of: labels.count(-1)}

mistakes:
  - name: core_needs_one_more
    hint:
      zh: "你的核心点偏少。邻域里算上点自己了吗？恰好 m 个够不够？"
      en: "You find too few core points. Does a point count itself, and is exactly m enough?"
    variants:
      - replace:
          ">= least": "> least"

  - name: strict_radius
    hint:
      zh: "距离恰好等于半径的两个点，算不算邻居？"
      en: "Are two points at exactly the radius neighbours?"
    variants:
      - replace:
          "<= eps * eps": "< eps * eps"

  - name: radius_not_squared
    hint:
      zh: "你的邻域太小了。比较式两边的量纲一致吗？"
      en: "Your neighbourhoods are too small. Are both sides of the comparison in the same units?"
    variants:
      - replace:
          "eps * eps": "eps"

  - name: border_points_expand
    hint:
      zh: "你的簇延伸得太远了。哪些点才有资格继续扩展？"
      en: "Your clusters reach too far. Which points may extend one?"
    variants:
      - replace:
          "if core[other]:": "if True:"

  - name: noise_is_final
    hint:
      zh: "有些边界点被当成了噪声。它们在输入中出现得比核心点早时会怎样？"
      en: "Some border points end as noise. What if they come before their core point in the input?"
    variants:
      - replace:
          "if labels[other] == -1:": "if labels[other] == -1 and other > start:"

  - name: border_goes_to_last_cluster
    hint:
      zh: "同时挨着两个簇的边界点归错了。请对照样例 2。"
      en: "A border point beside two clusters joins the wrong one. Compare sample 2."
    variants:
      - replace:
          "if labels[other] == -1:": "if labels[other] != clusters:"
