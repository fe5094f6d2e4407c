difficulty: easy
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: fill, title: {en: Each column's median, zh: 各列的中位数}}
  - {name: mean, title: {en: Each column's mean, zh: 各列的均值}}
  - {name: deviation, title: {en: Each column's standard deviation, zh: 各列的标准差}}
  - {name: columns, title: {en: Standardised columns, zh: 标准化后的各列}}

mistakes:
  - name: fills_with_mean
    hint:
      zh: "填进去的值不对。已有 1、2、9 时，应当填几？"
      en: "You fill in the wrong value. What belongs in a gap beside 1, 2 and 9?"
    variants:
      - replace:
          "median(known)": "sum(known) / len(known)"

  - name: one_middle_value
    hint:
      zh: "已有数值为偶数个时，你的中位数是怎么取的？"
      en: "How do you take the median of an even number of values?"
    variants:
      - replace:
          "median(known)": "sorted(known)[len(known) // 2]"
      - replace:
          "median(known)": "sorted(known)[(len(known) - 1) // 2]"

  - name: sample_deviation
    hint:
      zh: "结果的绝对值都偏小。把你的方差和题面的公式比一比。"
      en: "Your results are all a little too near zero. Compare your variance with the formula."
    variants:
      - replace:
          "filled) / n)": "filled) / max(n - 1, 1))"
      - replace:
          "filled) / n)": "filled) / (n - 1))"

  - name: statistics_before_filling
    hint:
      zh: "含缺失值的列不对。均值和标准差是由哪些数算出来的？"
      en: "Columns with gaps are wrong. Which values go into your mean and deviation?"
    variants:
      - replace:
          "sum(filled) / len(filled)": "sum(known) / max(len(known), 1)"
          "filled) / n)": "known) / max(len(known), 1))"

  - name: zero_taken_for_gap
    hint:
      zh: "含 0 的列不对。你的程序分得清 0 和空字段吗？"
      en: "Columns that hold a 0 are wrong. Can your program tell 0 from an empty field?"
    variants:
      - replace:
          "int(field) if field": "(int(field) or None) if field"

  - name: divides_by_zero_deviation
    hint:
      zh: "一列的数全都相同时会怎样？试试样例 2。"
      en: "What happens when a column's values are all equal? Try sample 2."
    variants:
      - replace:
          " if deviation else 0.0 for": " for"
      - replace:
          "else 0.0 for": "else math.nan for"

  - name: median_in_integers
    hint:
      zh: 已知值有偶数个时，填入的值有时偏小。两个整数的平均数一定是整数吗？
      en: With an even count of known values, your fill is sometimes off. Is the mean of two integers always whole?
    variants:
      - replace:
          "median(known) if": "median(known) // 1 if"
      - replace:
          "median(known) if": "int(median(known)) if"

  - name: commas_in_output
    hint:
      zh: 数值都对，但分隔符不对。再读一遍输出格式。
      en: Your numbers are right, but not what stands between them. Reread the format of the output.
    variants:
      - replace:
          "for value in row))": "for value in row), sep=\",\")"
