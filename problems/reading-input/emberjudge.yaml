difficulty: easy
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: first, title: {en: Count and sum of worker 1, zh: 进程 1 的个数与总和}, of: "[len(first), sum(first)]", after: first}
  - {name: second, title: {en: Count and sum of worker 2, zh: 进程 2 的个数与总和}, of: "[len(second), sum(second)]", after: second}
  - {name: third, title: {en: Count and sum of worker 3, zh: 进程 3 的个数与总和}, of: "[len(third), sum(third)]", after: third}
  - {name: fourth, title: {en: Count and sum of worker 4, zh: 进程 4 的个数与总和}, of: "[len(fourth), sum(fourth)]", after: fourth}
  - {name: fifth, title: {en: Count and sum of worker 5, zh: 进程 5 的个数与总和}, of: "[len(fifth), sum(fifth)]", after: fifth}

mistakes:
  - name: first_number_as_count
    hint:
      zh: "进程 1 少了一个奖励。第 1 行开头的那个数是什么？"
      en: "Worker 1 is a reward short. What is the first number on line 1?"
    variants:
      - replace: {"input().split()]": "input().split()[1:]]"}

  - name: splits_at_one_space
    hint:
      zh: "有些行你读不进来。两个数之间不止一个空格时，你切出了哪些片段？"
      en: "You cannot read some lines. Which pieces do you get when several spaces lie between two numbers?"
    variants:
      - replace: {"input().split()]": "input().split(' ')]"}

  - name: splits_at_comma_and_space
    hint:
      zh: "第 2 行有时读不进来。每个逗号后面都有空格吗？"
      en: "You cannot always read line 2. Does a space follow every comma?"
    variants:
      - replace: {'split(",")': 'split(", ")'}

  - name: counts_inner_lists
    hint:
      zh: "进程 3 的总和是对的，个数不对。你数的是什么？"
      en: "Worker 3 has the right sum and the wrong count. What are you counting?"
    variants:
      - replace: {"[reward for row in json.loads(input()) for reward in row]": "[sum(row) for row in json.loads(input())]"}

  - name: empty_list_crashes
    hint:
      zh: "方括号里什么也没有时，你的程序会把什么转成整数？"
      en: "When there is nothing between the brackets, what does your program try to make a number of?"
    variants:
      - replace: {"[reward for row in json.loads(input()) for reward in row]": "[int(word) for word in input().replace('[', '').replace(']', '').split(',')]"}
      - replace: {'json.loads(input())["rewards"]': "[int(word) for word in input().split('[')[1].split(']')[0].split(',')]"}

  - name: loses_minus_signs
    hint:
      zh: "个数都对，但有的总和偏大。负数读进来之后还是负数吗？"
      en: "The counts are right, but some sums are too large. Is a negative reward still negative once you have read it?"
    variants:
      - replace: {"sum(rewards)": "sum(map(abs, rewards))"}
      - replace: {"[reward for row": "[abs(reward) for row"}

  - name: step_as_reward
    hint:
      zh: "进程 4 多了一个奖励。第 4 行的数都是奖励吗？"
      en: "Worker 4 has a reward too many. Is every number on line 4 a reward?"
    variants:
      - replace: {'json.loads(input())["rewards"]': "(report := json.loads(input()))['rewards'] + [report['step']]"}

  - name: keys_in_fixed_order
    hint:
      zh: "进程 4 的个数是对的，总和有时不对。step 在第 4 行中的位置是固定的吗？"
      en: "Worker 4 has the right count, but not always the right sum. Is step always in the same place on line 4?"
    variants:
      - replace: {'json.loads(input())["rewards"]': "[n for v in json.loads(input()).values() for n in (v if isinstance(v, list) else [v])][1:]"}

  - name: reads_one_more_line
    hint:
      zh: "前四个进程是对的。进程 5 可能有几行？"
      en: "The first four workers are right. How many lines may worker 5 have?"
    variants:
      - replace: {"sys.stdin.read()": "input()"}
      - replace: {"sys.stdin.read()": "sys.stdin.readline()"}

  - name: stops_at_blank_line
    hint:
      zh: "进程 5 的奖励有时没读完。你怎样判断输入已经结束？"
      en: "You sometimes miss the last rewards of worker 5. How do you tell that the input has ended?"
    variants:
      - replace: {"sys.stdin.read()": "' '.join(iter(lambda: sys.stdin.readline().strip(), ''))"}

  - name: prints_brackets
    hint:
      zh: "数都算对了。把你的输出和样例逐个字符比一比。"
      en: "Your numbers are right. Compare your output with the sample's, character by character."
    variants:
      - replace: {"print(len(rewards), sum(rewards))": "print([len(rewards), sum(rewards)])"}
      - replace: {"print(len(rewards), sum(rewards))": "print((len(rewards), sum(rewards)))"}

  - name: prints_a_prompt
    hint:
      zh: "答案前面多了一些文字。你的程序在读入时输出了什么？"
      en: "There are words before your answer. What does your program print as it reads?"
    variants:
      - replace: {"input().split()]": "input('Numbers: ').split()]"}
