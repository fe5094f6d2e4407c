difficulty: easy # easy, medium or hard
reveal: solved # when learners see the editorial and the reference: always, solved or never

# The reference makes the answers, and must pass every case.
reference: submissions/accepted/reference.py

# Known ways to get it wrong. A learner whose program fails in the same way is shown the hint.
# Each must fail at least one case. When you write your own reference, change or delete this list.
mistakes:
  - name: starts-from-zero
    hint:
      en: What does your program print when every number is negative?
      zh: 如果所有的数都是负数，你的程序会输出什么？
    variants:
      # Either edit the reference, as here, or name a program: `- file: submissions/wrong_answer/zero.py`.
      - replace:
          "largest = numbers[0]": "largest = 0"
