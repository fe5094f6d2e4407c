difficulty: easy
reveal: always
reference: submissions/accepted/reference.py
function:
  name: grpo_advantages
  parameters:
    rewards: array
    groups: json
    eps: json

steps:
  - {name: mean, title: {en: Each group's mean, zh: 各组的均值}, of: own.mean()}
  - {name: deviation, title: {en: Each group's standard deviation, zh: 各组的标准差}, of: "own.std(ddof=1)"}
  - {name: advantages, title: {en: Advantages, zh: 优势}, of: "(own - own.mean()) / (own.std(ddof=1) + eps)"}

mistakes:
  - name: population_deviation
    hint:
      zh: 你的优势绝对值偏大，组越小越明显。求标准差时除以的是多少？
      en: Your advantages are too large, most of all in small groups. What does your standard deviation divide by?
    variants:
      - replace:
          "ddof=1": ""
  - name: whole_batch
    hint:
      zh: 一条回答应该和哪些回答比较？
      en: Which answers should an answer be compared with?
    variants:
      - replace:
          "members[group]": "members[0]"
  - name: lone_answer
    hint:
      zh: 只有一个奖励时，样本标准差是多少？
      en: What is the sample standard deviation of a single reward?
    variants:
      - replace:
          "> 1:": "> 0:"
      - replace:
          "> 1:": "> 0:"
          "own.std(ddof=1)": "(float(own.var()) * len(own) / (len(own) - 1)) ** 0.5"
  - name: eps_under_root
    hint:
      zh: 组内奖励越接近，你的结果偏得越多。eps 加在哪个量上？
      en: You are furthest off where a group's rewards are close. What is eps added to?
    variants:
      - replace:
          "(own.std(ddof=1) + eps)": "np.sqrt(own.var(ddof=1) + eps)"
  - name: neighbours_only
    hint:
      zh: 同组的回答相邻时你是对的。它们一定相邻吗？
      en: You are right when each group's answers stand together. Must they?
    variants:
      - replace:
          "members[group]": "members[sum(groups[i] != groups[i + 1] for i in range(index))]"
  - name: grouped_order
    hint:
      zh: 数值是对的。它们还在各自回答的下标上吗？
      en: The values are right. Does each still sit at its own answer's index?
    variants:
      - replace:
          "return advantages": "return advantages[np.concatenate(list(members.values()))]"
      - replace:
          "return advantages": "return advantages[np.argsort(groups, kind='stable')]"
  - name: only_centred
    hint:
      zh: 所有奖励都扩大 10 倍，优势也应该扩大 10 倍吗？
      en: Should the advantages grow tenfold when every reward does?
    variants:
      - replace:
          " / (own.std(ddof=1) + eps)": ""
  - name: groups_by_reshape
    hint:
      zh: 只有各组大小相同且连续排列时你才是对的。一个回答属于哪一组，由什么决定？
      en: You are right only when the groups are of one size and come in order. What says which group an answer is in?
    variants:
      - replace:
          "in members.values():": "in np.arange(len(groups)).reshape(len(members), -1):"
