difficulty: easy
reveal: always
reference: submissions/accepted/reference.py
function:
  name: sinusoidal_positions
  parameters:
    length: json
    d: json
    base: json

steps:
  - {name: angles, title: {en: Angles, zh: 角度}}
  - {name: sines, title: {en: "Sines, for the even columns", zh: 偶数列的正弦}, of: "np.sin(angles[:, 0::2])", after: table}
  - {name: cosines, title: {en: "Cosines, for the odd columns", zh: 奇数列的余弦}, of: "np.cos(angles[:, 1::2])"}

mistakes:
  - name: column_in_exponent
    hint:
      zh: 在你的表里，同一对的两列用的是同一个角度吗？
      en: Do the two columns of a pair share one angle in your table?
    variants:
      - replace:
          "2 * (columns // 2)": "columns"
      - replace:
          "(columns // 2)": "columns"
  - name: exponent_scaled
    hint:
      zh: 第一对是对的，后面各对的频率不对。第二对的指数应该是多少？
      en: The first pair is right, and the later ones turn at the wrong speed. What is the second pair's exponent?
    variants:
      - replace:
          "2 * (columns // 2)": "(columns // 2)"
      - replace:
          "2 * (columns": "4 * (columns"
  - name: sines_first
    hint:
      zh: 数值都对，位置不对。第 0 行应该是什么样子？
      en: The values are right, but not their places. What should row 0 look like?
    variants:
      - replace:
          "return table": "return np.hstack([table[:, ::2], table[:, 1::2]])"
  - name: positions_from_one
    hint:
      zh: 把你的第一行和答案的第二行比一比。第一个位置是几？
      en: Compare your first row with the answer's second. What is the first position?
    variants:
      - replace:
          "np.arange(length)": "np.arange(1, length + 1)"
  - name: fixed_base
    hint:
      zh: 三个参数都用上了吗？
      en: Does your table depend on all three arguments?
    variants:
      - replace:
          "base**": "10000**"
  - name: odd_width
    hint:
      zh: d 为偶数时没有问题。d 为奇数时，一行里有几个正弦、几个余弦？
      en: Even widths work. How many sines and how many cosines does a row hold when d is odd?
    variants:
      - replace:
          "np.cos(angles[:, 1::2])": "np.cos(angles[:, ::2])"
      - replace:
          "    return table": "    table[:, d // 2 * 2 :] = 0\n    return table"
  - name: multiplied_by_power
    hint:
      zh: 越靠后的列，随位置变化得应该越快还是越慢？
      en: Should later columns change faster or slower from one position to the next?
    variants:
      - replace:
          "/ base**": "* base**"
