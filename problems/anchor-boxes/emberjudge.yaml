difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: iou, title: {en: IoU of each box with each anchor, zh: 各框与各锚框的 IoU}, of: "[[iou(box, anchor) for anchor in anchors] for box in boxes]", after: labels}
  - {name: labels, title: {en: Each box's anchor, zh: 各框所属的锚框}}
  - {name: anchors, title: {en: Median width and height, zh: 宽和高的中位数}, of: "[median(sides) for sides in zip(*members, strict=True)]"}
  - {name: best, title: {en: Each box's best IoU, zh: 各框的最大 IoU}, of: "[max(iou(box, anchor) for anchor in anchors) for box in boxes]", after: total}
  - {name: sorted, title: {en: Anchors in order, zh: 排序后的锚框}, of: "sorted(anchors, key=lambda a: (a[0] * a[1], a[0]))"}
  - {name: mean, title: {en: Mean IoU, zh: 平均 IoU}, of: total / n}

mistakes:
  - name: euclidean_assignment
    hint:
      zh: "有些框分错了锚框。你是按什么来判断远近的？"
      en: "Some boxes join the wrong anchor. What do you measure nearness by?"
    variants:
      - replace:
          "lambda j: iou(box, anchors[j])": "lambda j: -sum((box[s] - anchors[j][s]) ** 2 for s in (0, 1))"

  - name: mean_update
    hint:
      zh: "更新锚框的方式不对。宽为 1、2、9 的三个框应当得到多宽的锚框？"
      en: "Your update is off. How wide is the anchor of boxes with widths 1, 2 and 9?"
    variants:
      - replace:
          "median(sides)": "sum(sides) / len(sides)"

  - name: one_middle_value
    hint:
      zh: "簇里有偶数个框时，你的中位数是怎么取的？"
      en: "How do you take the median when a cluster has an even number of boxes?"
    variants:
      - replace:
          "median(sides)": "sorted(sides)[len(sides) // 2]"
      - replace:
          "median(sides)": "sorted(sides)[(len(sides) - 1) // 2]"

  - name: union_counts_twice
    hint:
      zh: "平均 IoU 偏小。两个相同的框，你算出的 IoU 是多少？"
      en: "Your mean IoU is too small. What do you get for two equal boxes?"
    variants:
      - replace:
          " - shared)": ")"

  - name: stale_assignment
    hint:
      zh: "锚框是对的，平均 IoU 偏小。每个框用的是最终锚框里最好的那个吗？"
      en: "The anchors are right, but the mean is low. Does each box use the best of the final anchors?"
    variants:
      - replace:
          "max(iou(box, anchor) for anchor in anchors) for box in boxes": "iou(boxes[i], anchors[labels[i]]) for i in range(n)"

  - name: sorted_by_width
    hint:
      zh: "锚框的数值是对的，顺序不对。再读一遍输出格式。"
      en: "The anchors are right, but their order is not. Read the output format again."
    variants:
      - replace:
          "(a[0] * a[1], a[0])": "(a[0], a[1])"

  - name: tie_to_last_anchor
    hint:
      zh: "一个框与两个锚框的 IoU 相同时，你把它分给了谁？"
      en: "Where does a box go when two anchors have the same IoU with it?"
    variants:
      - replace:
          "max(range(k),": "max(reversed(range(k)),"

  - name: sorted_by_area_alone
    hint:
      zh: 锚框都对，但面积相等时顺序不对。这时应该比较什么？
      en: Your anchors are right, but not their order when areas are equal. What decides then?
    variants:
      - replace:
          "(a[0] * a[1], a[0])": "a[0] * a[1]"
      - replace:
          "(a[0] * a[1], a[0])": "(a[0] * a[1], a[1])"

  - name: least_iou
    hint:
      zh: 每个框都分给了最不像它的锚框。IoU 越大，是越近还是越远？
      en: Each box goes to the anchor that is least like it. Does a larger IoU mean nearer, or further?
    variants:
      - replace:
          "max(range(k)": "min(range(k)"

  - name: sorted_between_rounds
    hint:
      zh: 平局时框分给了别的锚框。各轮之间，锚框的编号变了吗？
      en: Tied boxes go to another anchor. Do your anchors keep their numbers between the rounds?
    variants:
      - replace:
          "    labels = [": "    anchors.sort(key=lambda a: (a[0] * a[1], a[0]))\n    labels = ["

  - name: median_box
    hint:
      zh: 你的锚框总是来自某一两个框。宽的中位数和高的中位数一定属于同一个框吗？
      en: Your anchors always come from one or two boxes. Must the median width and the median height belong to the same box?
    variants:
      - replace:
          "        if members:": "        members = sorted(members, key=None)[(len(members) - 1) // 2 : len(members) // 2 + 1]\n        if members:"
      - replace:
          "        if members:": "        members = sorted(members, key=lambda box: box[0] * box[1])[(len(members) - 1) // 2 : len(members) // 2 + 1]\n        if members:"
