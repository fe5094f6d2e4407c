difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: sources, title: {en: "Source points (x, y)", zh: "原图上的点 (x, y)"}}
  - {name: fractions, title: {en: "Fractional parts u and v", zh: "小数部分 u 和 v"}, of: "(x - x0, y - y0)"}
  - {name: values, title: {en: "Output rows", zh: "输出的各行"}}

mistakes:
  - name: not_inverted
    hint:
      zh: "图像朝相反的方向变了。给定的变换是从哪张图到哪张图？"
      en: "Your image moves the opposite way. From which image to which does the given map go?"
    variants:
      - replace:
          "(d * dx - b * dy) / determinant, (a * dy - c * dx) / determinant": "a * column + b * row + tx, c * column + d * row + ty"
  - name: shift_undone_last
    hint:
      zh: "只有平移或没有平移时都是对的。求逆时，两者应按什么顺序撤销？"
      en: "A shift alone works, and so does a map with no shift. In what order are the two undone?"
    variants:
      - replace:
          "column - tx, row - ty": "column, row"
          "/ determinant, (a * dy - c * dx) / determinant": "/ determinant - tx, (a * dy - c * dx) / determinant - ty"
  - name: wrong_inverse
    hint:
      zh: "把你求出的原图坐标代回给定的变换，能得到输出像素的坐标吗？"
      en: "Put your source point through the given map. Do you get the output pixel back?"
    variants:
      - replace:
          "b * dy": "c * dy"
          "c * dx": "b * dx"
      - replace:
          "= a * d - b * c": "= abs(a * d - b * c)"
      - replace:
          "= a * d - b * c": "= 1"
  - name: axes_swapped
    hint:
      zh: "x 和 y 哪一个是行号？"
      en: "Which of x and y is the row?"
    variants:
      - replace:
          "source_of(column, row) for": "source_of(row, column)[::-1] for"
  - name: truncates
    hint:
      zh: "来自原图左侧或上方附近的像素不对。x 为 -0.5 时，x₀ 是多少？"
      en: "Pixels that come from just left of or above the source are wrong. What is x₀ when x is -0.5?"
    variants:
      - replace:
          "math.floor(x), math.floor(y)": "int(x), int(y)"
  - name: fills_whole_pixel
    hint:
      zh: "内部是对的，边缘不对。四个相邻像素中只有一部分越界时该怎么办？"
      en: "The inside is right, but the border is not. What if only some of the four neighbours are outside?"
    variants:
      - replace:
          "    x0, y0 =": "    if not (0 <= x <= width - 1 and 0 <= y <= height - 1):\n        return fill\n    x0, y0 ="
      - replace:
          "    x0, y0 =": "    if not (0 <= x < width and 0 <= y < height):\n        return fill\n    x0, y0 ="
      - replace:
          "    x0, y0 =": "    if not (0 <= x < width - 1 and 0 <= y < height - 1):\n        return fill\n    x0, y0 ="
  - name: wrong_outside_value
    hint:
      zh: "内部是对的。越界的相邻像素应该取什么值？"
      en: "The inside is right. What value does a neighbour outside the source have?"
    variants:
      - replace:
          "else fill": "else 0"
      - replace:
          "else fill": "else image[min(max(y, 0), height - 1)][min(max(x, 0), width - 1)]"
  - name: negative_index_wraps
    hint:
      zh: "原图另一侧的内容出现在了左边或上边。下标 -1 会读到什么？"
      en: "The far side of the source shows up at the left or top. What does an index of -1 read?"
    variants:
      - replace:
          "0 <= x < width and 0 <= y < height": "-width <= x < width and -height <= y < height"
  - name: weights_swapped
    hint:
      zh: "整数坐标或中点处可能是对的。u 为 0.9、v 为 0.1 时，哪个相邻像素的权重应该最大？"
      en: "Whole coordinates or midpoints may work. Which neighbour should weigh most when u is 0.9 and v is 0.1?"
    variants:
      - replace:
          "u, v = x - x0, y - y0": "v, u = x - x0, y - y0"
      - replace:
          "u, v = x - x0, y - y0": "u, v = x1 - x, y1 - y"
  - name: weights_vanish
    hint:
      zh: "原图坐标恰为整数时，你得到的是 0。这时四个权重之和是多少？"
      en: "You get 0 where a source coordinate is a whole number. What do your four weights add up to there?"
    variants:
      - replace:
          "return (1 - v) * upper + v * lower": "return (1 - v) * upper + v * lower if u and v else 0"
  - name: half_pixel
    hint:
      zh: "平移是对的，缩放却有偏移。第 0 行第 0 列的像素位于哪个点？"
      en: "Shifts work, but scaling is slightly off. At which point does the pixel in row 0 and column 0 lie?"
    variants:
      - replace:
          "column - tx, row - ty": "column + 0.5 - tx, row + 0.5 - ty"
          "sample(x, y) for": "sample(x - 0.5, y - 0.5) for"
