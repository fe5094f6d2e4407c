difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
function:
  name: adamw_step
  parameters:
    param: array
    grad: array
    m: array
    v: array
    step: json
    lr: json
    betas: json
    eps: json
    weight_decay: json

steps:
  - {name: m, title: {en: First moment, zh: 一阶矩}}
  - {name: v, title: {en: Second moment, zh: 二阶矩}}
  - {name: m_hat, title: {en: Corrected first moment, zh: 修正后的一阶矩}}
  - {name: v_hat, title: {en: Corrected second moment, zh: 修正后的二阶矩}}
  - {name: update, title: {en: Update, zh: 更新量}}
  - {name: param, title: {en: New parameters, zh: 新的参数}, of: "(1 - lr * weight_decay) * param - update"}

mistakes:
  - name: decay_in_gradient
    hint:
      zh: 你写的是 Adam 加 L2 正则。两个矩应该与权重衰减有关吗？
      en: This is Adam with an L2 penalty. Should the moments depend on the weight decay?
    variants:
      - replace:
          "= betas": "= betas\n    grad = grad + weight_decay * param"
          "(1 - lr * weight_decay) * ": ""
  - name: no_bias_correction
    hint:
      zh: 步数很大时是对的，前几步不对。从 0 开始会让两个矩偏向哪边？
      en: Late steps are right, and early ones are not. What does starting from 0 do to the moments?
    variants:
      - replace:
          " / (1 - beta1**step)": ""
          " / (1 - beta2**step)": ""
  - name: step_plus_one
    hint:
      zh: 检查一下偏差修正。step 指的是哪一次更新？
      en: Check the bias correction. Which update does step count?
    variants:
      - replace:
          "= betas": "= betas\n    step += 1"
  - name: misplaced_eps
    hint:
      zh: eps 相对梯度不可忽略时，你的结果就不对了。它究竟加在哪个量上？
      en: You are off when eps is not tiny beside the gradient. What exactly is it added to?
    variants:
      - replace:
          "(np.sqrt(v_hat) + eps)": "np.sqrt(v_hat + eps)"
      - replace:
          "+ eps)": "+ eps / np.sqrt(1 - beta2**step))"
  - name: decay_without_lr
    hint:
      zh: 参数衰减得太快了。学习率接近 0 时，参数还应该变化吗？
      en: Your parameters decay too fast. Should they move when the learning rate is nearly 0?
    variants:
      - replace:
          "lr * weight_decay": "weight_decay"
  - name: decay_after_update
    hint:
      zh: 结果很接近，没有衰减时完全正确。衰减的应该是哪个时刻的参数？
      en: You are close, and right with no decay. Which value of the parameters decays?
    variants:
      - replace:
          "param - update": "(param - update)"
  - name: returns_corrected_moments
    hint:
      zh: 参数是对的。下一步需要的是哪一组矩？
      en: The parameters are right. Which moments does the next step need?
    variants:
      - replace:
          "update, m, v": "update, m_hat, v_hat"
