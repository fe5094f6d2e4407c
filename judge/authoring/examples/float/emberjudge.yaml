difficulty: easy
reference: submissions/accepted/reference.py

# Wrong programs, each an edit of the reference. A learner who fails in the same way gets the hint.
mistakes:
  - name: sample-variance
    hint:
      en: Your scores are a little too small. What do you divide the sum of squares by?
      zh: 结果的绝对值略微偏小。平方和应该除以几？
    variants:
      - replace: {"sum(squares) / n": "sum(squares) / (n - 1)"}
  - name: no-epsilon
    hint:
      en: What does your program divide by when the numbers are equal, or nearly so?
      zh: 所有的数都相等或几乎相等时，你的除数是多少？
    variants:
      - replace: {" + 1e-5": ""}
  - name: epsilon-outside-root
    hint:
      en: Check where the small constant stands in the formula.
      zh: 检查那个很小的常数在公式里的位置。
    variants:
      - replace: {" + 1e-5)": ") + 1e-5"}
  - name: no-root
    hint:
      en: Doubling every number should hardly change the scores. Does it change yours?
      zh: 把每个数都乘以 2，结果应当几乎不变。你的程序是这样吗？
    variants:
      - replace: {"math.sqrt": ""}
  - name: not-centred
    hint:
      en: The scores should add up to zero. Do yours?
      zh: 所有结果之和应当是 0。你的结果是这样吗？
    variants:
      - replace: {"(value - mean) / spread": "value / spread"}
