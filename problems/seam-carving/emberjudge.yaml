difficulty: hard
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: energy, title: {en: Energy of each pixel, zh: 各像素的能量}}
  - {name: total, title: {en: Energy of the seam, zh: 接缝的能量}}
  - {name: seam, title: {en: Columns of the seam, zh: 接缝在各行的列号}, of: seam, after: total}

mistakes:
  - name: border_pixels
    hint:
      zh: "图像边缘的能量不对。图像之外的相邻像素应当用什么代替？"
      en: "Your energies are wrong along the border. What stands in for a neighbour outside the image?"
    variants:
      - replace: {"image[min(max(y, 0), h - 1)][min(max(x, 0), len(image[0]) - 1)]": "image[y][x] if 0 <= y < h and 0 <= x < len(image[0]) else 0"}
      - replace: {"image[min(max(y, 0), h - 1)][min(max(x, 0), len(image[0]) - 1)]": "image[y % h][x % len(image[0])]"}
      - replace: {"max(y, 0)": "y", "max(x, 0)": "x"}

  - name: difference_with_itself
    hint:
      zh: "图像内部的能量也不对。公式中相减的是哪两个像素？"
      en: "Your energies are wrong inside the image too. Which two pixels does the formula subtract?"
    variants:
      - replace: {"pixel(y, x - 1)": "pixel(y, x)", "pixel(y - 1, x)": "pixel(y, x)"}

  - name: unsigned_pixels
    hint:
      zh: "有些能量不对。在存放像素的类型里，3 − 5 等于多少？"
      en: "Some energies are wrong. What is 3 − 5 in the type that holds your pixels?"
    variants:
      - replace: {"abs(pixel(y, x + 1) - pixel(y, x - 1)) + abs(pixel(y + 1, x) - pixel(y - 1, x))": "(pixel(y, x + 1) - pixel(y, x - 1) + pixel(y + 1, x) - pixel(y - 1, x)) % 256"}

  - name: stale_energy
    hint:
      zh: "第一条接缝是对的。删除它之后，两侧像素的邻居还和原来一样吗？"
      en: "The first seam is right. Once it is gone, do the pixels beside it have the same neighbours?"
    variants:
      - replace:
          "for _ in range(k):": "for turn in range(k):"
          "    energy = [[": "    energy = energy if turn else [["
          "del image[y][seam[y]]": "del image[y][seam[y]], energy[y][seam[y]]"

  - name: greedy_seam
    hint:
      zh: "你的接缝能量不总是最小。每一步都走能量最小的像素，总和就最小吗？"
      en: "Your seam is not always the best. Does the cheapest pixel at each step give the least sum?"
    variants:
      - replace: {"reversed(range(h - 1))": "()"}
      - replace: {"key=below[y].__getitem__": "key=energy[y].__getitem__"}

  - name: seam_wraps_around
    hint:
      zh: "你的接缝从一侧跳到了另一侧。第 0 列的左边是什么？"
      en: "Your seam jumps from one side to the other. What lies to the left of column 0?"
    variants:
      - replace: {"range(max(x - 1, 0), min(x + 2, w))": "sorted({(x - 1) % w, x, (x + 1) % w})"}
      - replace: {"range(max(x - 1, 0), min(x + 2, w))": "range(x - 1, min(x + 2, w))"}

  - name: column_looked_up_in_whole_row
    hint:
      zh: "你的接缝有时一步跨过好几列。还原接缝时，你是在哪些列里找最小值的位置？"
      en: "Your seam sometimes jumps several columns. As you trace it, among which columns do you look for the least value's place?"
    variants:
      - replace:
          "min(near(seam[-1], w), key=below[y].__getitem__)": "below[y].index(min(below[y][x] for x in near(seam[-1], w)))"
          "sum(energy[y][seam[y]] for y in range(h))": "min(below[0])"

  - name: never_steps_right
    hint:
      zh: "你漏掉了一些接缝。从一个像素出发，下一行有几列可以走？检查区间的终点。"
      en: "You overlook some seams. How many columns of the next row can a pixel reach? Check where your range ends."
    variants:
      - replace: {"min(x + 2, w)": "min(x + 1, w)"}
      - replace: {"max(x - 1, 0)": "x"}

  - name: tie_not_leftmost
    hint:
      zh: "你的接缝能量最小，但并列时选错了。每一行应当优先取哪一列？"
      en: "Your seam has the least energy, but is the wrong one among equals. Which column should win in each row?"
    variants:
      - replace: {"min(range(w), key": "min(reversed(range(w)), key", "min(near(seam[-1], w), key": "min(reversed(near(seam[-1], w)), key"}
      - replace: {"min(near(seam[-1], w), key": "min(reversed(near(seam[-1], w)), key"}
      - replace: {"min(near(seam[-1], w), key": "min([seam[-1], *near(seam[-1], w)], key"}

  - name: removes_by_value
    hint:
      zh: "接缝找对了，删掉的像素却不对。一行里有两个相同的值时，你删的是哪一个？"
      en: "You find the seam, but remove the wrong pixel. Which one goes when a row has the same value twice?"
    variants:
      - replace: {"del image[y][seam[y]]": "image[y].remove(image[y][seam[y]])"}

  - name: columns_misreported
    hint:
      zh: "能量和最终的图像都对。列号从几开始？各行按什么顺序输出？"
      en: "The energies and the final image are right. From what number do columns count, and in which order do the rows come?"
    variants:
      - replace: {"print(total, *seam)": "print(total, *seam[::-1])"}
      - replace: {"print(total, *seam)": "print(total, *(x + 1 for x in seam))"}
