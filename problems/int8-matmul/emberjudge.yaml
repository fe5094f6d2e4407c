difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: x_scales, title: {en: Scales of the rows of X, zh: X 各行的缩放因子}}
  - {name: w_scales, title: {en: Scales of the columns of W, zh: W 各列的缩放因子}}
  - {name: qx, title: {en: Quantised X, zh: 量化后的 X}}
  - {name: qw, title: {en: Quantised columns of W, zh: 量化后的 W 各列}}
  - {name: total, title: {en: Integer dot products, zh: 整数点积}}
  - {name: output, title: {en: Output, zh: 输出}, of: "int8_matmul(x, w)"}

# A variant is a list of edits to the reference, or a whole program.
mistakes:
  - name: half_away_from_zero
    hint:
      zh: 量化时恰好落在 .5 上的数舍入得不对。本题的规则不是“四舍五入”，请对照样例 2 和样例 4。
      en: Values that land exactly on .5 are rounded wrongly. The rule is not the one taught at school; compare samples 2 and 4.
    variants:
      - replace: {"round(value / scale)": "int(value / scale + (0.5 if value >= 0 else -0.5))"}

  - name: floor_plus_half
    hint:
      zh: 你似乎是先加 0.5 再取整。用 62.5、-63.5 和 -1.2 试一试，再和题面的舍入规则比较。
      en: You seem to round by adding 0.5 and dropping the fraction. Try it on 62.5, -63.5 and -1.2, and compare with the statement's rule.
    variants:
      - replace:
          "import sys": "import math\nimport sys"
          "round(value / scale)": "math.floor(value / scale + 0.5)"
      - replace: {"round(value / scale)": "int(value / scale + 0.5)"}

  - name: truncation
    hint:
      zh: 量化后的整数普遍偏向 0。检查把小数变成整数的那一步：2.9 会变成几？
      en: Your quantised integers lean towards zero. Check the step that turns a real number into an integer. What becomes of 2.9?
    variants:
      # The order of operations decides whether the maximum itself gives 127 or 126.999...
      - replace: {"round(value / scale)": "int(value / scale)"}
      - replace:
          "    levels =": "    peak = max(map(abs, values)) or 1\n    levels ="
          "round(value / scale)": "int(value * 127 / peak)"
      - replace:
          "    levels =": "    peak = max(map(abs, values)) or 1\n    levels ="
          "round(value / scale)": "int(value / peak * 127)"
      - replace: {"round(value / scale)": "int(value * (1 / scale))"}
      - replace:
          "    levels =": "    peak = max(map(abs, values)) or 1\n    levels ="
          "round(value / scale)": "int(value * (127 / peak))"

  - name: rounding_down
    hint:
      zh: 量化后的整数普遍偏小，像是向下取整的结果。检查 2.9 和 -2.1 各自会变成几。
      en: Your quantised integers are too low, as if always rounded down. Check what becomes of 2.9, and of -2.1.
    variants:
      # The order of operations decides whether the maximum gives 126 or 127, and without clipping, -128.
      - replace: {"round(value / scale)": "int(value // scale)"}
      - replace: {"round(value / scale)": "int(value // scale)", "max(-127, min(127, level))": "level"}
      - replace:
          "import sys": "import math\nimport sys"
          "round(value / scale)": "math.floor(value / scale)"
      - replace:
          "import sys": "import math\nimport sys"
          "round(value / scale)": "math.floor(value / scale)"
          "max(-127, min(127, level))": "level"
      - replace:
          "import sys": "import math\nimport sys"
          "round(value / scale)": "math.floor(value * (1 / scale))"
      - replace:
          "import sys": "import math\nimport sys"
          "    levels =": "    peak = max(map(abs, values)) or 1\n    levels ="
          "round(value / scale)": "math.floor(value * 127 / peak)"
      - replace:
          "import sys": "import math\nimport sys"
          "    levels =": "    peak = max(map(abs, values)) or 1\n    levels ="
          "round(value / scale)": "math.floor(value / peak * 127)"

  - name: per_tensor_x
    hint:
      zh: 整个 X 似乎共用了一个缩放因子。检查 X 应该有几个缩放因子，各自由哪些数决定。
      en: All of X seems to share one scale. Check how many scales X should have, and which values decide each.
    variants:
      - replace: {"[scale_of(row) for row in x]": "[scale_of(sum(x, []))] * len(x)"}

  - name: per_tensor_w
    hint:
      zh: 整个 W 似乎共用了一个缩放因子。检查 W 应该有几个缩放因子，各自由哪些数决定。
      en: All of W seems to share one scale. Check how many scales W should have, and which values decide each.
    variants:
      - replace: {"[scale_of(column) for column in columns]": "[scale_of(sum(w, []))] * len(columns)"}

  - name: w_scaled_by_rows
    hint:
      zh: W 似乎是沿着错误的方向量化的。想一想 Y 的一个元素用到了 W 的哪些数，W 的缩放因子应该有 K 个还是 N 个。
      en: W seems to be quantised along the wrong axis. Which values of W go into one entry of Y, and should W have K scales or N?
    variants:
      # The K scales are then indexed by j, applied inside the sum, or broadcast by numpy.
      - replace:
          "scale_of(column) for column in columns": "scale_of(row) for row in w"
          "[quantise(column, w_scales[j]) for j, column in enumerate(columns)]": "list(zip(*map(quantise, w, w_scales)))"
      - replace:
          "scale_of(column) for column in columns": "scale_of(row) for row in w"
          "[quantise(column, w_scales[j]) for j, column in enumerate(columns)]": "list(zip(*map(quantise, w, w_scales)))"
          "a * b for a, b in zip(": "a * b * s for s, a, b in zip(w_scales, "
          " * w_scales[j]": ""
      - replace:
          "import sys": "import sys\nimport numpy as np"
          "scale_of(column) for column in columns": "scale_of(row) for row in w"
          "[quantise(column, w_scales[j]) for j, column in enumerate(columns)]": "list(zip(*map(quantise, w, w_scales)))"
          " * w_scales[j]": ""
          "return y": "return np.array(y) * w_scales"

  - name: no_zero_guard
    hint:
      zh: 某一行或某一列全为 0 时，你的程序会出错。检查这时的缩放因子是多少。
      en: Your program fails when a whole row or column is 0. Check what the scale is then.
    variants:
      - replace: {" if peak != 0 else 1.0": ""}
      # In numpy 0 / 0 is nan. It is refused by round(), or spreads to the output ...
      - replace:
          " if peak != 0 else 1.0": ""
          "round(value / scale)": "round(value / scale if scale else float('nan'))"
      - replace:
          " if peak != 0 else 1.0": " if peak != 0 else float('nan')"
          "round(value / scale)": "round(value / scale) if scale > 0 else 0"
      # ... or is cast to the smallest integer, as on x86, before or after clipping. That gives -0.00.
      - replace:
          " if peak != 0 else 1.0": ""
          "round(value / scale)": "round(value / scale) if scale else -127"
      - replace:
          " if peak != 0 else 1.0": ""
          "    levels =": "    if scale == 0:\n        return [-(2**31)] * len(values)\n    levels ="
          "= total *": "= ((total + 2**31) % 2**32 - 2**31) *"

  - name: max_without_abs
    hint:
      zh: 负数的绝对值最大时，你的缩放因子不对。手算一下 [-8, 2] 的缩放因子，再和程序比较。
      en: Your scale is wrong when the value furthest from zero is negative. Work out the scale of [-8, 2] by hand and compare.
    variants:
      - replace: {"max(abs(value) for value in values)": "max(values)"}
      - replace: {"max(abs(value) for value in values)": "max(0, *values)"}
      - replace: {"max(abs(value) for value in values)": "abs(max(values))"}

  - name: divide_by_128
    hint:
      zh: 缩放因子略微偏小。检查绝对值最大的那个数应该被映射成哪个整数。
      en: Your scales are slightly too small. Check which integer the value furthest from zero should map to.
    variants:
      - replace: {"peak / 127": "peak / 128"}
      - replace: {"peak / 127": "peak / 128", "max(-127,": "max(-128,"}
      - replace: {"peak / 127": "peak / 128", "max(-127, min(127, level))": "level"}

  - name: epsilon_in_scale
    hint:
      zh: 你似乎为了避免除以 0 而加了一个很小的常数，它改变了结果。看看题面是怎样处理最大值为 0 的情况的。
      en: You seem to add a tiny constant to avoid dividing by zero, and it changes the results. See how the statement treats a maximum of 0.
    variants:
      - replace: {"peak / 127 if peak != 0 else 1.0": "peak / 127 + 1e-8"}
      - replace: {"peak / 127 if peak != 0 else 1.0": "peak / 127 + 1e-6"}
      - replace: {"peak / 127 if peak != 0 else 1.0": "(peak + 1e-8) / 127"}
      - replace: {"peak / 127 if peak != 0 else 1.0": "(peak + 1e-6) / 127"}
      - replace: {"value / scale": "value / (scale + 1e-8)"}
      - replace: {"value / scale": "value / (scale + 1e-6)"}

  - name: no_quantisation
    hint:
      zh: 你输出的是 X 和 W 的精确乘积。本题的答案应当带有量化误差：检查相乘的是不是取整后的数。
      en: You print the exact product of X and W. The answer should carry the quantisation error, so check that you multiply rounded values.
    variants:
      - replace:
          "zip(qx[i], qw[j],": "zip(x[i], columns[j],"
          "total * x_scales[i] * w_scales[j]": "total"

  - name: unpadded_decimals
    hint:
      zh: 数值都对，但小数位数不对。检查 5 和 0.5 这样的结果会被输出成什么样。
      en: Your numbers are right, but some have too few decimals. Check how results such as 5 and 0.5 are printed.
    variants:
      - replace: {'f"{value:.2f}"': "str(round(value, 2))"}

  - name: float32
    hint:
      zh: 结果很接近，但精度不够，像是用单精度算的。检查输入、缩放因子和结果的数据类型。
      en: Your results are close but not precise enough, as if computed in single precision. Check the dtype of the input, the scales and the result.
    approximate: true
    variants:
      - file: submissions/wrong_answer/float32.py

  - name: int8_accumulator
    hint:
      zh: 整数运算似乎在 8 位上溢出了。检查两个量化后的数相乘、累加时用的是什么类型。
      en: Your integers seem to overflow at 8 bits. Check the type in which the quantised values are multiplied and added.
    variants:
      - replace: {"= total *": "= ((total + 128) % 256 - 128) *"}
      # numpy's sum() widens, but only after each product has wrapped.
      - replace: {"a * b for": "(a * b + 128) % 256 - 128 for"}

  - name: int16_accumulator
    hint:
      zh: 整数累加似乎在 16 位上溢出了。算一算 K 个乘积之和最大能有多大。
      en: Your integer sums seem to overflow at 16 bits. Work out how large a sum of K products can get.
    variants:
      - replace: {"= total *": "= ((total + 2**15) % 2**16 - 2**15) *"}
