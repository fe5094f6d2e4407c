difficulty: easy
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: patch, title: {en: "Flattened patches", zh: "展平后的图像块"}}
  - {name: projected, title: {en: "Patches times the matrix", zh: "图像块与矩阵的乘积"}}
  - {name: embedding, title: {en: "Embeddings, with the bias", zh: "加上偏置后的嵌入"}}
  - {name: tokens, title: {en: "Tokens, with their positions", zh: "加上位置编码后的 token"}}

mistakes:
  - name: channels_last
    hint:
      zh: "单通道时是对的。展平后，紧跟在第一个像素的第一个通道后面的是什么？"
      en: "One channel works. In a flattened patch, what follows the first pixel's first channel?"
    variants:
      - replace:
          "for c in range(channels) for u in range(size) for v in range(size)": "for u in range(size) for v in range(size) for c in range(channels)"
  - name: reads_planes
    hint:
      zh: "单通道时是对的。输入中的各个通道是怎样排列的？"
      en: "One channel works. How are the channels laid out in the input?"
    variants:
      - replace:
          "column * channels + channel": "channel * width + column"
      - replace:
          "image[row][column * channels + channel]": "image[(channel * height + row) // channels][(channel * height + row) % channels * width + column]"
  - name: patches_by_column
    hint:
      zh: "图像块只有一行或一列时是对的。第二个图像块是哪一个？"
      en: "A single row or column of patches works. Which patch comes second?"
    variants:
      - replace:
          "for top in range(0, height, size) for left in range(0, width, size)": "for left in range(0, width, size) for top in range(0, height, size)"
  - name: patch_transposed
    hint:
      zh: "图像块只有一个像素时是对的。在块内，哪个下标变化得最快？"
      en: "Patches of one pixel work. Within a patch, which index changes fastest?"
    variants:
      - replace:
          "top + u, left + v": "top + v, left + u"
  - name: drops_the_edge
    hint:
      zh: "输出的 token 太少。凑不满一块的像素应该怎样处理？"
      en: "You print too few tokens. What becomes of the pixels that do not fill a patch?"
    variants:
      - replace:
          "range(0, height, size)": "range(0, height - size + 1, size)"
          "range(0, width, size)": "range(0, width - size + 1, size)"
  - name: wrong_padding
    hint:
      zh: "高和宽是 P 的倍数时是对的。应该补在哪里，补什么？"
      en: "Sizes that P divides work. Where does the padding go, and what is in it?"
    variants:
      - replace:
          "        return 0": "        row, column = min(row, height - 1), min(column, width - 1)"
      - replace:
          "if row >= height or column >= width:": "row, column = row - -height % size, column - -width % size\n    if row < 0 or column < 0:"
      - replace:
          "if row >= height or column >= width:": "row, column = row - -height % size // 2, column - -width % size // 2\n    if not (0 <= row < height and 0 <= column < width):"
  - name: reshape_without_transpose
    hint:
      zh: "把第一个图像块打印出来看看。这些像素在图像中构成一个正方形吗？"
      en: "Print your first patch. Do its pixels form a square of the image?"
    variants:
      - replace:
          "    projected =": "    wide, start = width + -width % size, len(embeddings) * size * size\n    patch = [pixel(*divmod(start + i, wide), c) for c in range(channels) for i in range(size * size)]\n    projected ="
  - name: no_bias
    hint:
      zh: "每个图像块的 token 都差了同一个向量。输入的数据都用上了吗？"
      en: "Every patch's token is off by the same vector. Have you used all of the input?"
    variants:
      - replace:
          "add(projected, bias)": "projected"
  - name: class_token_changed
    hint:
      zh: "只有第一行不对。类别 token 要加上什么，不加什么？"
      en: "Only your first line is wrong. What is added to the class token, and what is not?"
    variants:
      - replace:
          "[class_token, *embeddings]": "[add(class_token, bias), *embeddings]"
      - replace:
          "list(map(add, sequence, positions))": "[class_token, *map(add, embeddings, positions[1:])]"
  - name: positions_shifted
    hint:
      zh: "嵌入是对的。第一个图像块对应位置编码的哪一行？"
      en: "Your embeddings are right. Which row of the positions belongs to the first patch?"
    variants:
      - replace:
          "list(map(add, sequence, positions))": "list(map(add, sequence, [positions[0], *positions]))"
      - replace:
          "list(map(add, sequence, positions))": "[class_token, *map(add, embeddings, positions)]"
      - replace:
          "[class_token, *embeddings]": "[*embeddings, class_token]"
