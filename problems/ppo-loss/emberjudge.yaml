difficulty: hard
reveal: always
reference: submissions/accepted/reference.py
function:
  name: run_update
  parameters:
    rewards: array
    dones: array
    old_values: array
    old_logp: array
    values: array
    logp: array
    options: json
  driver: |
    def run_update(rewards, dones, old_values, old_logp, values, logp, options):
        from copy import deepcopy

        ppo = PPO(**options)
        advantages, returns = ppo.estimate(rewards, dones, old_values)
        result = deepcopy({"advantages": advantages, "returns": returns})
        loss, d_logp, d_values = ppo.loss(logp, old_logp, values, advantages, returns)
        return {**result, "loss": loss, "d_logp": d_logp, "d_values": d_values}

steps:
  - {name: deltas, title: {en: "TD errors δ", zh: "TD 误差 δ"}}
  - {name: advantages, title: {en: "Advantages", zh: "优势"}, of: "advantages", after: "returns"}
  - {name: returns, title: {en: "Returns", zh: "回报"}}
  - {name: ratios, title: {en: "Probability ratios", zh: "概率比"}}
  - {name: objective, title: {en: "The smaller term of each step", zh: "每一步中较小的一项"}}
  - {name: loss, title: {en: "Loss", zh: "损失"}}
  - {name: d_logp, title: {en: "Gradient of logp", zh: "logp 的梯度"}}
  - {name: d_values, title: {en: "Gradient of the values", zh: "价值的梯度"}}

mistakes:
  - name: crosses_episodes
    hint:
      zh: "回合不中断时是对的。下一个回合的信息可能从哪几处漏进来？"
      en: "One unbroken episode works. In which places can the next episode leak into this one?"
    variants:
      - replace:
          "self.lam * alive[t]": "self.lam"
      - replace:
          "self.gamma * alive *": "self.gamma *"
  - name: dones_shifted
    hint:
      zh: "回合的分界差了一步。1 标记的是回合的最后一步，还是第一步？"
      en: "You cut the episodes one step away from their ends. Does a 1 mark a last step, or a first?"
    variants:
      - replace:
          "1 - dones": "1 - np.append(dones[1:], 0)"
      - replace:
          "1 - dones": "1 - np.append(dones[1:], dones[-1])"
  - name: no_bootstrap
    hint:
      zh: "最后一步恰好结束回合时是对的。如果没有结束，之后的部分用什么来估计？"
      en: "It works when the last step ends an episode. If it does not, what stands for the rest?"
    variants:
      - replace:
          "old_values[1:]": "np.append(old_values[1:-1], 0)"
  - name: wrong_decay
    hint:
      zh: "最后一步的优势是对的。后面的优势往前传时，应该乘以什么？"
      en: "The last advantage is right. By what is a later advantage multiplied on its way back?"
    variants:
      - replace:
          "self.gamma * self.lam": "self.lam"
      - replace:
          "self.gamma * self.lam": "self.gamma"
  - name: wrong_returns
    hint:
      zh: "优势是对的，回报不对。第 t 步的优势是相对于哪个状态的价值而言的？"
      en: "Your advantages are right, but not your returns. Against which state's value is step t's advantage measured?"
    variants:
      - replace:
          "advantages + old_values[:-1]": "advantages + old_values[1:]"
      - replace:
          "advantages + old_values[:-1]": "advantages + rewards"
  - name: standardises
    hint:
      zh: "优势是对的。损失中用的是它们原本的值吗？"
      en: "Your advantages are right. Does your loss use them as they are?"
    variants:
      - replace:
          "steps = len(logp)": "steps = len(logp)\n        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)"
  - name: minimum_misplaced
    hint:
      zh: "概率比接近 1 时是对的。对远离 1 的概率比，分别试试正的和负的优势。"
      en: "Ratios near 1 work. For a ratio far from 1, try an advantage of each sign."
    variants:
      - replace:
          "np.minimum(plain, clipped)": "clipped"
          "plain <= clipped": "abs(ratios - 1) < self.clip"
      - replace:
          "np.minimum(plain, clipped)": "np.minimum(ratios, 1 + self.clip) * advantages"
          "plain <= clipped": "ratios < 1 + self.clip"
  - name: gradient_mask
    hint:
      zh: "损失是对的。究竟在哪些步上，它才与 logp 无关？"
      en: "Your loss is right. For exactly which steps does it not depend on logp?"
    variants:
      - replace:
          "plain <= clipped": "abs(ratios - 1) < self.clip"
      - replace:
          "plain <= clipped": "plain < clipped"
      - replace:
          "np.where(plain <= clipped, -plain, 0)": "-plain"
      - replace:
          "np.where(plain <= clipped, -plain, 0)": "-objective"
  - name: gradient_of_ratio
    hint:
      zh: "只有概率比为 1 时 d_logp 才对。概率比对 logp 的导数是什么？"
      en: "Your d_logp is right only where the ratio is 1. What is the ratio's derivative with respect to logp?"
    variants:
      - replace:
          "-plain, 0": "-advantages, 0"
  - name: wrong_sign
    hint:
      zh: "沿你的梯度下降一步，好的动作的概率应该变大还是变小？"
      en: "Should a step down your gradient make a good action more likely, or less?"
    variants:
      - replace:
          "-plain, 0": "plain, 0"
      - replace:
          "-plain, 0": "plain, 0"
          "-objective.mean()": "objective.mean()"
  - name: gradient_not_averaged
    hint:
      zh: "损失是对的，梯度却随步数成倍偏大。损失是求和得到的吗？"
      en: "Your loss is right, but its gradients grow with the rollout. Is the loss a sum?"
    variants:
      - replace:
          "steps = len(logp)": "steps = 1"
  - name: value_factor
    hint:
      zh: "策略的梯度是对的。检查价值项及其导数中的每个常数系数。"
      en: "The policy's gradient is right. Check each constant factor of the value term and its derivative."
    variants:
      - replace:
          "2 * self.value_coef": "self.value_coef"
      - replace:
          "2 * self.value_coef": "2"
      - replace:
          "2 * self.value_coef": "self.value_coef"
          "(errors**2).mean()": "(errors**2).mean() / 2"
