difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
function:
  name: run_blocks
  parameters: {scores: array, values: array, sizes: json}
  driver: |
    def run_blocks(scores, values, sizes):
        from copy import deepcopy

        n, d = len(scores), len(values[0])
        state, reports, start = {}, [], 0
        for size in sizes:
            softmax = OnlineSoftmax(n, d)
            for name, value in state.items():  # nothing else is carried from block to block
                setattr(softmax, name, value)
            softmax.update(scores[:, start : start + size], values[start : start + size])
            output, logsumexp = softmax.result()
            state = {name: getattr(softmax, name) for name in ("maximum", "total", "weighted")}
            reports.append(deepcopy({**state, "output": output, "logsumexp": logsumexp}))
            start += size
        return reports

steps:
  - {name: maximum, title: {en: Running maximum, zh: 当前的最大值}}
  - {name: weights, title: {en: Exponentials of the block, zh: 本块分数的指数}}
  - {name: total, title: {en: Running total, zh: 当前的指数和}, of: self.total * rescale + weights.sum(axis=1)}
  - {name: weighted, title: {en: Running weighted sum, zh: 当前的加权和}, of: "self.weighted * rescale[:, None] + weights @ values"}
  - {name: output, title: {en: Output, zh: 输出}}
  - {name: logsumexp, title: {en: Log-sum-exp, zh: 指数和的对数}}

mistakes:
  - name: not_rescaled
    hint:
      en: You are right until a later block raises the maximum. Which maximum were the earlier terms measured from?
      zh: 在后面的块抬高最大值之前，你都是对的。先前各项是相对于哪个最大值算的？
    variants:
      - replace: {"self.total * rescale": "self.total", "self.weighted * rescale[:, None]": "self.weighted"}
      - replace: {"self.weighted * rescale[:, None]": "self.weighted"}
      - replace: {"self.total * rescale": "self.total"}
      - replace: {"np.exp(self.maximum - shift)": "np.exp(maximum - shift)"}
  - name: rescaled_upwards
    hint:
      en: When the maximum rises, should the earlier terms count for more, or for less?
      zh: 最大值变大时，先前各项应该变大还是变小？
    variants:
      - replace: {"np.exp(self.maximum - shift)": "np.exp(np.where(self.total > 0, shift - self.maximum, 0))"}
  - name: maximum_of_block
    hint:
      en: You are right while each block has the highest score so far. What does the maximum cover?
      zh: 每一块都含有迄今最高的分数时你是对的。最大值应该涵盖哪些分数？
    variants:
      - replace: {"np.maximum(self.maximum, scores.max(axis=1))": "scores.max(axis=1)"}
  - name: maximum_of_all_rows
    hint:
      en: You are right with one query. With several, should one's scores affect another's state?
      zh: 只有一个 query 时你是对的。有多个时，一行的分数应该影响另一行的状态吗？
    variants:
      - replace: {"scores.max(axis=1)": "scores.max()"}
  - name: finite_start
    hint:
      en: Look at a row whose scores so far are all very low, or all masked. What is the maximum of no scores?
      zh: 看看迄今的分数都很低、或者都被遮住的那一行。一个分数也没有时，最大值是多少？
    variants:
      - replace: {"np.full(n, -np.inf)": "np.zeros(n)"}
      - replace: {"np.full(n, -np.inf)": "np.full(n, -1e9)"}
      - replace: {"np.full(n, -np.inf)": "np.full(n, -1e30)"}
      - replace: {"self.maximum = maximum": "self.maximum = shift"}
  - name: masked_start
    hint:
      en: A row goes wrong when its first scores are all masked. What is one infinity less another?
      zh: 某一行开头的分数全被遮住时就出错了。无穷减无穷等于什么？
    variants:
      - replace: {"np.where(np.isfinite(maximum), maximum, 0)": "maximum"}
      - replace: {"np.where(np.isfinite(maximum), maximum, 0)": "maximum", "np.where(self.total > 0, self.total, 1)": "self.total"}
      - replace: {"self.maximum - shift": "self.maximum - maximum"}
  - name: divides_by_zero
    hint:
      en: Your state is right. What should the result be for a row that has seen no key yet?
      zh: 状态是对的。还没看到任何 key 的那一行，结果应该是什么？
    variants:
      - replace: {"np.where(self.total > 0, self.total, 1)": "self.total"}
  - name: logsumexp_shifted
    hint:
      en: Only the log-sum-exp is wrong. Is your total the sum of the scores' own exponentials?
      zh: 只有 logsumexp 不对。你的 total 是分数本身的指数之和吗？
    variants:
      - replace: {"self.maximum + np.log(divisor)": "np.log(self.total)"}
  - name: result_changes_state
    hint:
      en: The first output is right, but the weighted sum is not. What is in it after a call of result?
      zh: 第一次的输出是对的，加权和却不对。调用 result 之后，它里面存的是什么？
    variants:
      - replace: {"output = self.weighted /": "output = self.weighted = self.weighted /"}
