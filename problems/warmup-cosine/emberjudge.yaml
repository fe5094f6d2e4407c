difficulty: easy
reveal: always
reference: submissions/accepted/reference.py
function:
  name: run_schedule
  parameters:
    peaks: json
    warmup: json
    total: json
    min_ratio: json
    start: json
    calls: json
  driver: |
    def run_schedule(peaks, warmup, total, min_ratio, start, calls):
        groups = [{"lr": peak} for peak in peaks]
        scheduler = WarmupCosine(list(groups), warmup, total, min_ratio, start)
        rates = [[group["lr"] for group in groups]]
        for _ in range(calls):
            scheduler.step()
            rates.append([group["lr"] for group in groups])
        return rates

steps:
  - {name: progress, title: {en: "Share of the decay that has passed", zh: "衰减阶段的进度"}}
  - {name: cosine, title: {en: "Cosine of the angle", zh: "角度的余弦"}, of: "math.cos(math.pi * progress)"}
  - {name: factor, title: {en: "Factor f(t)", zh: "系数 f(t)"}}
  - {name: rates, title: {en: "Learning rates", zh: "各组的学习率"}}

mistakes:
  - name: warmup_starts_high
    hint:
      zh: "只有预热阶段不对。第 0 步的学习率是多少？"
      en: "Only your warm-up is wrong. What is the rate at step 0?"
    variants:
      - replace:
          "return t / self.warmup": "return (t + 1) / self.warmup"
      - replace:
          "return t / self.warmup": "return self.min_ratio + (1 - self.min_ratio) * t / self.warmup"
      - replace:
          "return t / self.warmup": "return max(self.min_ratio, t / self.warmup)"
  - name: progress_counts_warmup
    hint:
      zh: "没有预热时是对的。余弦曲线应该在第几步开始，第几步结束？"
      en: "It works with no warm-up. At which steps should the cosine begin and end?"
    variants:
      - replace:
          "(t - self.warmup) / (self.total - self.warmup)": "t / self.total"
      - replace:
          "(self.total - self.warmup)": "self.total"
  - name: rises_again
    hint:
      zh: "到最后一步为止都是对的。角度超过 π 之后，余弦会怎样变化？"
      en: "You are right until the last step. What does a cosine do beyond π?"
    variants:
      - replace:
          "t >= self.total": "self.warmup == self.total"
  - name: compounds
    hint:
      zh: "学习率下降得太快，或者一直是 0。第一次写入之后，参数组的 \"lr\" 里存的是什么？"
      en: "Your rates shrink too fast, or stay at 0. What does a group's \"lr\" hold after your first write?"
    variants:
      - replace:
          "peak * factor for peak in self.peaks": "group['lr'] * factor for group in self.groups"
  - name: one_peak_for_all
    hint:
      zh: "只有一个参数组时是对的。各组的峰值都相同吗？"
      en: "One group works. Do all groups have the same peak?"
    variants:
      - replace:
          "[group[\"lr\"] for": "[groups[0][\"lr\"] for"
  - name: first_rate_not_set
    hint:
      zh: "还没有调用过 step() 时，第一次更新用的是什么学习率？"
      en: "Which rate does the very first update use, before any call of step()?"
    variants:
      - replace:
          "self.t = start\n        self.write_rates()": "self.t = start"
  - name: one_step_off
    hint:
      zh: "你给出的是相邻一步的学习率。跟踪一下 t 在构造函数和第一次调用中的变化。"
      en: "Your rates are those of a neighbouring step. Follow t through the constructor and the first call."
    variants:
      - replace:
          "self.t += 1\n        self.write_rates()": "self.write_rates()\n        self.t += 1"
      - replace:
          "self.t = start": "self.t = start + 1"
  - name: start_ignored
    hint:
      zh: "从头训练时是对的。恢复训练时应该从第几步开始？"
      en: "A fresh run works. At which step does a resumed one begin?"
    variants:
      - replace:
          "self.t = start": "self.t = 0"
  - name: wrong_floor
    hint:
      zh: "最低比例为 0 时是对的。每一组的余弦曲线应该从哪个值降到哪个值？"
      en: "A least ratio of 0 works. Between which two rates should each group's cosine run?"
    variants:
      - replace:
          "self.min_ratio + (1 - self.min_ratio) * cosine": "max(self.min_ratio, cosine)"
      - replace:
          "(1 - self.min_ratio) * cosine": "cosine"
      - replace:
          "peak * factor for": "peak * factor if self.t < self.warmup or self.min_ratio == 1 else self.min_ratio + (peak - self.min_ratio) * (factor - self.min_ratio) / (1 - self.min_ratio) for"
  - name: empty_phase
    hint:
      zh: "预热或衰减阶段一步也没有时，会发生什么？"
      en: "What happens when the warm-up, or the decay, has no steps at all?"
    variants:
      - replace:
          "t < self.warmup": "t <= self.warmup"
      - replace:
          "t >= self.total": "t > self.total"
      - replace:
          "t >= self.total": "t > self.total"
          "(self.total - self.warmup)": "max(1, self.total - self.warmup)"
