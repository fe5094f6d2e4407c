difficulty: easy
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: scale, title: {en: Scale, zh: 缩放因子}}
  - {name: zero, title: {en: Zero point, zh: 零点}}
  - {name: quantised, title: {en: Quantised values, zh: 量化值}}
  - {name: restored, title: {en: Restored values, zh: 反量化的值}, of: "(q - zero) * scale"}

mistakes:
- name: range_without_zero
  hint:
    zh: 所有数同号时结果不对。这时 0 还能被表示出来吗？
    en: You are wrong when all values have the same sign. Can 0 still be represented then?
  variants:
  - replace:
      min(0, *x), max(0, *x): min(x), max(x)
- name: divides_by_256
  hint:
    zh: 缩放因子略微偏小。从最小的整数到最大的整数要走几步？
    en: Your scale is slightly too small. How many steps lead from the lowest integer to the highest?
  variants:
  - replace:
      / 255: / 256
- name: ties_not_to_even
  hint:
    zh: 恰好落在 .5 上的数舍入得不对。本题的规则不是“四舍五入”，请对照样例 2。
    en: Values exactly on .5 are rounded wrongly. The rule is not the one taught at school; see sample 2.
  variants:
  - replace:
      low, high =: "def round(v):\n    return int(v + (0.5 if v > 0 else -0.5))\nlow, high ="
  - replace:
      low, high =: "def round(v):\n    return int((v + 0.5) // 1)\nlow, high ="
- name: zero_point_before_rounding
  hint:
    zh: 只有落在 .5 上的数偶尔差 1。舍入和加零点，哪个在前？
    en: Values on .5 are sometimes off by 1. Which comes first, rounding or the zero point?
  variants:
  - replace:
      round(value / scale) + zero: round(value / scale + zero)
- name: no_clip
  hint:
    zh: 有一个整数放不进 INT8。范围两端同时向外舍入时会怎样？
    en: One of your integers does not fit in INT8. What if both ends of the range round outwards?
  variants:
  - replace:
      max(-128, min(127, q)): q
- name: symmetric_clip
  hint:
    zh: 最小的数量化得不对。本题的整数范围是对称的吗？
    en: The smallest value is quantised wrongly. Is the range of integers symmetric here?
  variants:
  - replace:
      max(-128,: max(-127,
- name: zero_scale
  hint:
    zh: 有一种输入会让你除以 0。缩放因子什么时候是 0？
    en: One kind of input makes you divide by zero. When is the scale 0?
  variants:
  - replace:
      255 if high > low else 1: '255'
