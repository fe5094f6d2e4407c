difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
function:
  name: run_epoch
  parameters:
    weights: array
    biases: array
    tokens: json
    steps: json
    max_norm: json
    loss_scale: json
  driver: |
    def run_epoch(weights, biases, tokens, steps, max_norm, loss_scale):
        from copy import deepcopy

        accumulator = Accumulator(steps, max_norm, loss_scale)
        results = []
        for weight, bias, count in zip(weights, biases, tokens):
            results.append(deepcopy(accumulator.add([weight, bias], count)))
        results.append(accumulator.flush())
        return results

steps:
  - {name: means, title: {en: "Mean gradients, unscaled", zh: "除去缩放后的平均梯度"}}
  - {name: norm, title: {en: "Global norm", zh: "全局范数"}, of: "global_norm(means)"}
  - {name: clipped, title: {en: "Clipped gradients", zh: "裁剪后的梯度"}}

mistakes:
  - name: unweighted_mean
    hint:
      zh: "各微批次一样大时是对的。1 个 token 的微批次和 100 个 token 的，分量应该相同吗？"
      en: "Micro-batches of equal size work. Should one of 1 token count as much as one of 100?"
    variants:
      - replace:
          "+ tokens * grad": "+ grad"
          "self.tokens += tokens": "self.tokens += 1"
      - replace:
          "+ tokens * grad": "+ grad"
          "self.tokens += tokens": "self.tokens = self.steps"
  - name: clips_each_parameter
    hint:
      zh: "范数是对的，但裁剪改变了梯度的方向。所有的数缩小的比例相同吗？"
      en: "Your norm is right, but clipping turns the gradient. Do all its values shrink by the same factor?"
    variants:
      - replace:
          "clip(means, self.max_norm)": "[clip([mean], self.max_norm)[0] for mean in means]"
      - replace:
          "clip(means, self.max_norm)": "[mean.clip(-self.max_norm, self.max_norm) for mean in means]"
  - name: clips_each_micro_batch
    hint:
      zh: "梯度较小时是对的。一个窗口要裁剪几次，在什么时候裁剪？"
      en: "Small gradients work. How many times is a window clipped, and when?"
    variants:
      - replace:
          "enumerate(grads)": "enumerate(clip(grads, self.max_norm * self.loss_scale))"
  - name: always_rescales
    hint:
      zh: "梯度较大时是对的。范数没有超过上限时应该怎样处理？"
      en: "Large gradients work. What should happen to one whose norm is below the limit?"
    variants:
      - replace:
          "if norm > max_norm else": "if norm else"
  - name: norm_after_clipping
    hint:
      zh: "梯度是对的。返回的范数是在什么时候算的？"
      en: "Your gradients are right. At what moment is the returned norm measured?"
    variants:
      - replace:
          "return norm, clipped": "return global_norm(clipped), clipped"
  - name: adds_norms
    hint:
      zh: "范数偏大。两个参数的梯度分别是 3 和 4 时，全局范数是多少？"
      en: "Your norm is too large. What is it for two parameters with the gradients 3 and 4?"
    variants:
      - replace:
          "math.sqrt(sum((grad**2).sum() for grad in grads))": "sum(math.sqrt((grad**2).sum()) for grad in grads)"
  - name: clips_scaled_gradient
    hint:
      zh: "缩放系数为 1 时是对的。你求范数、做裁剪时，用的是真实的梯度吗？"
      en: "A loss scale of 1 works. Is the gradient that you measure and clip the true one?"
    variants:
      - replace:
          "(self.loss_scale * self.tokens)": "self.tokens"
      - replace:
          "(self.loss_scale * self.tokens)": "self.tokens"
          "return norm, clipped": "return norm / self.loss_scale, [grad / self.loss_scale for grad in clipped]"
  - name: window_not_emptied
    hint:
      zh: "第一个窗口是对的。窗口结算或被跳过之后，还剩下什么？"
      en: "Your first window is right. What is left of a window once it is closed, or skipped?"
    variants:
      - replace:
          "        self.reset()\n        norm": "        self.batches = self.tokens = 0\n        norm"
      - replace:
          "        self.reset()\n        norm": "        self.batches = 0\n        norm"
      - replace:
          "        self.reset()\n        norm": "        norm"
          "        clipped =": "        self.reset()\n        clipped ="
  - name: misses_overflow
    hint:
      zh: "结果中出现了不是有限数的值。哪几种值会让更新被跳过？"
      en: "Your result has a value that is not finite. Which kinds of value make an update be skipped?"
    variants:
      - replace:
          "not math.isfinite(norm)": "math.isinf(norm)"
      - replace:
          "not math.isfinite(norm)": "math.isnan(norm)"
  - name: overflow_handled_early
    hint:
      zh: "梯度都有限时是对的。溢出会改变窗口结算的时机吗？被跳过的是什么？"
      en: "Finite gradients work. Does an overflow change when its window closes, and what is skipped?"
    variants:
      - replace:
          "        for index, grad in": "        if not math.isfinite(global_norm(grads)):\n            return None\n        for index, grad in"
      - replace:
          "        for index, grad in": "        if not math.isfinite(global_norm(grads)):\n            return self.reset()\n        for index, grad in"
  - name: drops_last_window
    hint:
      zh: "只有最后一个结果不对。最后剩下的微批次应该怎样处理？"
      en: "Only your last result is wrong. What becomes of the micro-batches left over at the end?"
    variants:
      - replace:
          "self.batches == 0": "self.batches < self.steps"
