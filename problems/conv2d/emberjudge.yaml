difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: size, title: {en: Rows and columns of the output, zh: 输出的行数和列数}, of: "[rows, columns]", after: columns}
  - {name: output, title: {en: Output values, zh: 输出值}, of: "convolve(kernel, bias, i * stride - pad, j * stride - pad)"}

mistakes:
- name: flipped_kernel
  hint:
    zh: 权重和像素的对应关系反了。窗口左上角的像素应该乘哪个权重？
    en: Weights meet the wrong pixels. Which weight belongs to a window's top left pixel?
  variants:
  - replace:
      kernel[c][u][v]: kernel[c][-1 - u][-1 - v]
- name: negative_index_wraps
  hint:
    zh: 上边和左边的结果不对。行号或列号小于 0 时，你读到了什么？
    en: The top and left edges are wrong. What do you read when a row or column is below 0?
  variants:
  - replace:
      0 <= row < height and 0 <= column < width: row < height and column < width
- name: edge_padding
  hint:
    zh: 碰到边界的窗口算错了。图像之外的位置应该取什么值？
    en: Windows that cross the border are wrong. What lies outside the image?
  variants:
  - replace:
      x[c][row][column] if 0 <= row < height and 0 <= column < width else 0: x[c][min(max(row, 0), height - 1)][min(max(column, 0), width - 1)]
- name: bias_per_channel
  hint:
    zh: 单通道时正确，多通道时整体偏了一个常数。哪一项被重复计入了？
    en: One channel is right, but with several, everything is off by a constant. Which term is counted again?
  variants:
  - replace:
      total = bias: total = bias * channels
- name: no_bias
  hint:
    zh: 每个输出通道都差一个常数。输入的每一行都用上了吗？
    en: Each output channel is off by a constant. Have you used every line of the input?
  variants:
  - replace:
      total = bias: total = 0
- name: last_channel_only
  hint:
    zh: 多通道时，有些通道没有影响到结果。检查跨通道的累加。
    en: Some input channels have no effect on your result. Check how you combine them.
  variants:
  - replace:
      total += sum: total = bias + sum
- name: size_rounded_up
  hint:
    zh: 输出多了一行或一列。剩下的位置放不下卷积核时该怎么办？
    en: Your output has a row or column too many. What happens where the kernel no longer fits?
  variants:
  - replace:
      '- kh) //': '- kh + stride - 1) //'
      '- kw) //': '- kw + stride - 1) //'
- name: padded_on_one_side
  hint:
    zh: 有填充时结果不对。零应该补在图像的哪几条边上？
    en: You are wrong when there is padding. On which sides of the image do the zeros go?
  variants:
    - replace:
        "height + 2 * pad": "height + pad"
        "width + 2 * pad": "width + pad"
    - replace:
        "i * stride - pad, j * stride - pad": "i * stride, j * stride"
- name: assumes_square
  hint:
    zh: 只有图像和卷积核都是正方形时你才是对的。检查每一处的高和宽。
    en: You are right only when the image and the kernel are square. Check each use of a height and a width.
  variants:
    - replace:
        "(width + 2 * pad - kw)": "(height + 2 * pad - kh)"
    - replace:
        "(width + 2 * pad - kw)": "(width + 2 * pad - kh)"
    - replace:
        "for u in range(kh) for v in range(kw)": "for u in range(kh) for v in range(kh)"
- name: activation_applied
  hint:
    zh: 你的输出从来不是负数。这一层有激活函数吗？
    en: Your outputs are never negative. Does this layer have an activation?
  variants:
    - replace:
        "    return total": "    return max(total, 0)"
