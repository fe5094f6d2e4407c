difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: size, title: {en: The output's size, zh: 输出的高和宽}, of: "[len(pooled), len(pooled[0])]", after: pooled}
  - {name: values, title: {en: Greatest values, zh: 各窗口的最大值}}
  - {name: indices, title: {en: Their indices, zh: 最大值的索引}}

mistakes:
  - name: pads_with_zeros
    hint:
      zh: "边缘的窗口里全是负数时，你选中了什么？"
      en: "What do you choose when a window at the edge has only negative values?"
    variants:
      - replace:
          "across = [": "cells = [[(x[r][c] if 0 <= r < height and 0 <= c < width else 0, r * width + c) for c in range(-pw, width + pw)] for r in range(-ph, height + ph)]\nph = pw = 0\nacross = ["
      - replace:
          "across = [": "cells = [[cells[r][c] if 0 <= r < height and 0 <= c < width else (0, -1) for c in range(-pw, width + pw)] for r in range(-ph, height + ph)]\nph = pw = 0\nacross = ["

  - name: maximum_starts_too_high
    hint:
      zh: "窗口里的数都很小时你会出错。你的最大值从多少开始比较？"
      en: "You go wrong when a window's values are all low. From what does your maximum start?"
    variants:
      - replace:
          "values = [": "pooled = [[cell if cell[0] > 0 else (0, -1) for cell in row] for row in pooled]\nvalues = ["
      - replace:
          "values = [": "pooled = [[cell if cell[0] > -10**9 else (-10**9, -1) for cell in row] for row in pooled]\nvalues = ["

  - name: tie_to_last
    hint:
      zh: "最大值是对的。窗口里有两个相等的最大值时，你留下了哪一个？"
      en: "The values are right. Which of two equal maxima in a window do you keep?"
    variants:
      - replace:
          "[0] < line[entered][0]": "[0] <= line[entered][0]"
      - replace:
          "[0] < line[entered][0]": "< line[entered]"
          "row, kw, sw, pw) for row in cells]": "[(v, -i) for v, i in row], kw, sw, pw) for row in cells]\nacross = [[(v, -i) for v, i in row] for row in across]"

  - name: tie_to_leftmost_column
    hint:
      zh: "最大值是对的。两个相等的最大值一个在右上、一个在左下时，哪个的索引更小？"
      en: "The values are right. Of equal maxima at the top right and the bottom left, which has the lower index?"
    variants:
      - replace:
          "[pool_line(row, kw, sw, pw) for row in cells]": "[pool_line(column, kh, sh, ph) for column in transposed(cells)]"
          "transposed([pool_line(column, kh, sh, ph) for column in transposed(across)])": "[pool_line(row, kw, sw, pw) for row in transposed(across)]"

  - name: index_counts_padding
    hint:
      zh: "有填充时，你的索引不对。索引是在哪一张图里数的？"
      en: "With padding, your indices are off. In which map are they counted?"
    variants:
      - replace:
          "r * width + c": "(r + ph) * (width + 2 * pw) + c + pw"
      - replace:
          "r * width + c": "(r + ph) * width + c + pw"
      - replace:
          "r * width + c": "r * (width + 2 * pw) + c"

  - name: index_uses_height
    hint:
      zh: "特征图不是正方形时，你的索引不对。一行有多少个位置？"
      en: "Your indices are off when the map is not square. How many cells are in a row?"
    variants:
      - replace:
          "r * width + c": "r * height + c"

  - name: edge_window_slides_inwards
    hint:
      zh: "上边缘或左边缘的窗口选中了离得太远的值。窗口的一部分落在填充上时，它到哪里结束？"
      en: "A window at the top or left edge chooses a value from too far in. Where does a window end when part of it is padding?"
    variants:
      - replace:
          "min(start + size,": "min(max(start, 0) + size,"

  - name: keeps_partial_windows
    hint:
      zh: "你的输出太大了。最后一个窗口放不下时怎么办？"
      en: "Your output is too large. What becomes of a last window that does not fit?"
    variants:
      - replace:
          "len(line) + padding - size + 1": "min(len(line), len(line) + padding - size + stride)"

  - name: drops_one_cell_a_window
    hint:
      zh: "你选中了窗口之外的值。窗口移动一次，可能有几个位置离开它？"
      en: "You choose values from outside the window. How many cells can leave it in one move?"
    variants:
      - replace:
          "while queue[0] < start:": "if queue[0] < start:"

  - name: front_leaves_late
    hint:
      zh: "你选中了紧挨在窗口之前的值。窗口的第一个位置是哪一个？"
      en: "You choose values from just before the window. Which is its first cell?"
    variants:
      - replace:
          "queue[0] < start:": "queue[0] < start - 1:"

  - name: strides_mixed_up
    hint:
      zh: "两个方向的步长不同时你会出错。哪个步长属于哪个方向？"
      en: "You go wrong when the two strides differ. Which belongs to which direction?"
    variants:
      - replace:
          "kh, kw, sh, sw, ph, pw =": "kh, kw, sw, sh, ph, pw ="
      - replace:
          "row, kw, sw, pw": "row, kw, sh, pw"
