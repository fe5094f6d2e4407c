difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
function:
  name: apply_rope
  parameters:
    x: array
    positions: json
    base: json
    interleaved: json

steps:
  - {name: angles, title: {en: Angles, zh: 旋转角}}
  - {name: cos, title: {en: Their cosines, zh: 余弦}}
  - {name: first, title: {en: First of each rotated pair, zh: 旋转后每对的第一个分量}, of: a * cos - b * sin}
  - {name: second, title: {en: Second of each rotated pair, zh: 旋转后每对的第二个分量}, of: a * sin + b * cos}

mistakes:
  - name: one_layout
    hint:
      zh: 有一种配对方式是对的。另一种方式下，哪两个分量是一对？
      en: One layout works. Which components form a pair in the other?
    variants:
      - replace:
          "if interleaved": "if True"
      - replace:
          "if interleaved": "if False"
  - name: turned_backwards
    hint:
      zh: 模长是对的。(1, 0) 转过一个小角度后，应该偏向哪一边？
      en: The lengths are right. Which way does (1, 0) move under a small angle?
    variants:
      - replace:
          "np.sin(angles)": "-np.sin(angles)"
  - name: positions_ignored
    hint:
      zh: token 的位置一定等于它在 x 中的下标吗？
      en: Is a token's position always its index in x?
    variants:
      - replace:
          "np.array(positions)": "np.arange(len(positions))"
  - name: exponent_scaled
    hint:
      zh: 第 0 对是对的，其余各对的转速不对。第 1 对的指数应该是多少？
      en: Pair 0 is right, and the others turn at the wrong speed. What is pair 1's exponent?
    variants:
      - replace:
          "-2 * pairs": "-pairs"
      - replace:
          "-2 * pairs": "-4 * pairs"
  - name: overwritten_component
    hint:
      zh: 每对的第一个分量是对的。算第二个分量时，用的是它的旧值还是新值？
      en: Each pair's first component is right. Which value of it goes into the second?
    variants:
      - replace:
          "= a * sin": "= result[..., first] * sin"
  - name: not_interleaved_again
    hint:
      zh: 相邻配对时，你的数值是对的，位置不对。位置为 0 的向量还保持原样吗？
      en: With interleaved pairs your values are right, but not their places. Does position 0 leave a vector as it was?
    variants:
      - replace:
          "result[..., first]": "result[..., pairs]"
          "result[..., second]": "result[..., pairs + d // 2]"
