difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
function:
  name: nms
  parameters:
    boxes: array
    scores: array
    threshold: json

steps:
  - {name: order, title: {en: Boxes in order of score, zh: 按分数排序的框}}
  - {name: iou, title: {en: IoU of each pair that is compared, zh: 每对被比较的框的 IoU}, of: "iou(boxes[i], boxes[j])"}

mistakes:
  - name: negative_sides
    hint:
      zh: 两个框沿对角方向分离时，你算出的交集面积是多少？
      en: What intersection do you get for two boxes that lie apart diagonally?
    variants:
      - replace:
          "max(width, 0) * max(height, 0)": "max(width * height, 0)"
      - replace:
          "max(width, 0) * max(height, 0)": "width * height"
      - replace:
          "max(width, 0) * max(height, 0)": "width * height"
          "    boxes = boxes.tolist()\n": ""
  - name: plus_one
    hint:
      zh: 你的 IoU 略微偏大。框 (0, 0, 1, 1) 的面积是多少？
      en: Your IoU is a little too large. What is the area of the box (0, 0, 1, 1)?
    variants:
      - replace:
          "box[0])": "box[0] + 1)"
          "box[1])": "box[1] + 1)"
          "max(width, 0) * max(height, 0)": "max(width + 1, 0) * max(height + 1, 0)"
  - name: drops_at_threshold
    hint:
      zh: IoU 恰好等于阈值的框，应该留下还是丢弃？
      en: What happens to a box whose IoU is exactly the threshold?
    variants:
      - replace:
          "> threshold": ">= threshold"
  - name: dropped_boxes_suppress
    hint:
      zh: 一串框依次重叠时，你丢弃得太多了。哪些框才有资格抑制别的框？
      en: You drop too much along a row of overlapping boxes. Which boxes may suppress another?
    variants:
      - replace:
          "for j in kept": "for j in order[: order.index(i)]"
  - name: later_index_first
    hint:
      zh: 看看分数相同的框：你的排序把哪一个放在了前面？
      en: Look at boxes with equal scores. Which does your sort put first?
    variants:
      - replace:
          "(-scores[i], i)": "(-scores[i], -i)"
  - name: union_counts_twice
    hint:
      zh: 两个完全相同的框，你算出的 IoU 是多少？
      en: What IoU do you get for two identical boxes?
    variants:
      - replace:
          " - shared)": ")"
  - name: sorted_by_index
    hint:
      zh: 保留的框是对的。它们应该按什么顺序返回？
      en: You keep the right boxes. In what order should they be returned?
    variants:
      - replace:
          "return kept": "return sorted(kept)"
  - name: unstable_sort
    hint:
      zh: 很多框得分相同时，顺序不对。你用的排序是稳定的吗？
      en: The order is wrong when many scores are equal. Is the sort that you use stable?
    variants:
      - replace:
          "def area": "import numpy as np\n\n\ndef area"
          "sorted(range(len(boxes)), key=lambda i: (-scores[i], i))": "np.argsort(-scores).tolist()"
  - name: indices_into_sorted_copy
    hint:
      zh: 保留的框是对的，下标却不对。它们是哪个数组里的下标？
      en: You keep the right boxes, but give other indices. Into which array do yours point?
    variants:
      - replace:
          "return kept": "return [order.index(i) for i in kept]"
