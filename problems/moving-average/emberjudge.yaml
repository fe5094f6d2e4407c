difficulty: easy
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: window, title: {en: Each window, zh: 各个窗口}}
  - {name: means, title: {en: Each window's mean, zh: 各窗口的均值}, of: sum(window) / len(window)}

mistakes:
  - name: always_divides_by_k
    hint:
      zh: "开头几个平均值不对。那时窗口里有几个数？"
      en: "Your first few means are off. How many values does the window hold there?"
    variants:
      - replace:
          "/ len(window)": "/ k"

  - name: skips_partial_windows
    hint:
      zh: "输出的数太少了。哪些位置没有输出？"
      en: "You print too few values. Which positions have none?"
    variants:
      - replace:
          "in range(n)": "in range(k - 1, n)"

  - name: window_too_long
    hint:
      zh: "数一数窗口填满之后，里面到底有几个数。"
      en: "Count the values in your window once it has filled."
    variants:
      - replace:
          "i - k + 1": "i - k"

  - name: window_looks_ahead
    hint:
      zh: "窗口的方向不对。第一个平均值应当用到哪些数？"
      en: "Your window points the wrong way. Which values should the first mean use?"
    variants:
      - replace:
          "max(0, i - k + 1) : i + 1": "i : i + k"

  - name: integer_division
    hint:
      zh: "平均值的小数部分丢了，检查那一步除法。"
      en: "Your means have lost their fractions. Look at the division."
    variants:
      - replace:
          ") / len(": ") // len("
      - replace:
          "sum(window) / len(window)": "int(sum(window) / len(window))"

  - name: drops_trailing_zeros
    hint:
      zh: "数值是对的，格式不对。把输出和样例逐个字符比一比。"
      en: "The values are right, but not their form. Compare with the sample, character by character."
    variants:
      - replace:
          "f\"{mean:.4f}\"": "round(mean, 4)"
