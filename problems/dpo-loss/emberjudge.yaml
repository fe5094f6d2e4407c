difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
function:
  name: dpo_loss
  parameters:
    policy_chosen: array
    policy_rejected: array
    ref_chosen: array
    ref_rejected: array
    chosen_mask: array
    rejected_mask: array
    beta: json

steps:
  - {name: chosen, title: {en: Rewards of the chosen answers, zh: 被选回答的奖励}}
  - {name: rejected, title: {en: Rewards of the rejected answers, zh: 被拒回答的奖励}}
  - {name: margin, title: {en: Margins, zh: 奖励之差}}
  - {name: losses, title: {en: Each pair's loss, zh: 每对样本的损失}}
  - {name: loss, title: {en: Mean loss, zh: 平均损失}, of: losses.mean()}

mistakes:
  - name: mask_ignored
    hint:
      zh: 哪些 token 属于回答？你又统计了哪些？
      en: Which tokens belong to an answer, and which do you count?
    variants:
      - replace:
          " * mask": ""
  - name: mean_over_tokens
    hint:
      zh: 回答较长时，你的奖励太接近 0 了。一个序列的概率是怎样由各 token 的概率得到的？
      en: Your rewards are too near 0 for longer answers. How does a sequence's probability come from its tokens'?
    variants:
      - replace:
          ".sum(axis=1)": ".sum(axis=1) / mask.sum(axis=1)"
      - replace:
          ".sum(axis=1)": ".mean(axis=1)"
  - name: margin_reversed
    hint:
      zh: 奖励是对的。chosen 领先得越多，损失应该越大还是越小？
      en: The rewards are right. Should the loss rise or fall as the chosen answer pulls ahead?
    variants:
      - replace:
          "chosen - rejected": "rejected - chosen"
  - name: unstable_log_sigmoid
    hint:
      zh: rejected 遥遥领先时，损失就算错了。能不能不先算出 sigmoid，直接得到它的对数？
      en: The loss fails when the rejected answer is far ahead. Can you get the logarithm without forming the sigmoid first?
    variants:
      - replace:
          "np.logaddexp(0, -margin)": "-np.log(1 / (1 + np.exp(-margin)))"
      - replace:
          "np.logaddexp(0, -margin)": "-np.log(1 / (1 + np.exp(-margin)) + 1e-8)"
      - replace:
          "import numpy": "import math\n\nimport numpy"
          "np.logaddexp(0, -margin)": "np.array([math.log(1 + math.exp(-z)) for z in margin])"
  - name: rewards_without_beta
    hint:
      zh: 损失是对的，奖励却都差同一个倍数。差的是什么？
      en: The loss is right, and the rewards are all off by one factor. Which?
    variants:
      - replace:
          "return beta * ": "return "
          "chosen - rejected": "beta * (chosen - rejected)"
  - name: beta_twice
    hint:
      zh: 奖励是对的。你的损失里 beta 一共乘了几次？
      en: The rewards are right. How many times does beta enter your loss?
    variants:
      - replace:
          "chosen - rejected": "beta * (chosen - rejected)"
  - name: summed_loss
    hint:
      zh: 只有一对时是对的。损失应该随偏好对的增多而变大吗？
      en: One pair works. Should the loss grow with the number of pairs?
    variants:
      - replace:
          "losses.mean()": "losses.sum()"
  - name: divides_logarithms
    hint:
      zh: 奖励不对。输入已经是对数了，概率之比在对数下是什么运算？
      en: The rewards are wrong. The inputs are logarithms already, so what does a ratio of probabilities become?
    variants:
      - replace:
          "(policy - reference)": "(policy / reference)"
      - replace:
          "(policy - reference)": "np.log(policy / reference)"
      - replace:
          "((policy - reference) * mask).sum(axis=1)": "(policy * mask).sum(axis=1) / (reference * mask).sum(axis=1)"
