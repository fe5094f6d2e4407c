difficulty: easy
reference: submissions/accepted/reference.py

# An input is the JSON list of the arguments. An `array` arrives as a numpy array, and `json` as it is.
function:
  name: softmax
  parameters: {x: array, temperature: json}

# Wrong programs, each an edit of the reference. A learner who fails in the same way gets the hint.
mistakes:
  - name: no-shift
    hint:
      en: exp overflows for large scores. What can you take from every score without changing the result?
      zh: 分数很大时 exp 会溢出。从每个分数里减去什么不会改变结果？
    variants:
      - replace: {"scaled - scaled.max()": "scaled"}
  - name: times-temperature
    hint:
      en: A higher temperature should make the probabilities more even. Does it for you?
      zh: 温度越高，概率应当越平均。你的结果是这样吗？
    variants:
      - replace: {"x / temperature": "x * temperature"}
