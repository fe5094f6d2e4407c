difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
function:
  name: run_loss
  parameters:
    student: array
    teacher: array
    labels: json
    temperature: json
    alpha: json
  driver: |
    def run_loss(student, teacher, labels, temperature, alpha):
        criterion = DistillationLoss(temperature, alpha)
        loss = criterion.forward(student, teacher, labels)
        return {"loss": loss, "d_student": criterion.backward()}

steps:
  - {name: p, title: {en: "The teacher's softened probabilities", zh: "教师软化后的概率"}, of: "p[kept[:, 0]]", after: "soft"}
  - {name: q, title: {en: "The student's softened probabilities", zh: "学生软化后的概率"}, of: "q[kept[:, 0]]", after: "soft"}
  - {name: soft, title: {en: "Mean KL divergence", zh: "KL 散度的平均值"}}
  - {name: hard, title: {en: "Mean cross-entropy with the labels", zh: "与标签的交叉熵的平均值"}}
  - {name: loss, title: {en: "Loss", zh: "损失"}, of: "alpha * temperature**2 * soft + (1 - alpha) * hard"}
  - {name: grad, title: {en: "Gradient of the student's logits", zh: "学生 logits 的梯度"}, of: "kept * (alpha * d_soft + (1 - alpha) * d_hard) / count"}

mistakes:
  - name: no_temperature_squared
    hint:
      zh: "温度为 1 时是对的。温度升高时，靠什么使教师项不至于越来越小？"
      en: "A temperature of 1 works. What keeps the teacher's term from fading as it rises?"
    variants:
      - replace:
          "temperature**2 * soft": "soft"
          "temperature * (q - p)": "(q - p) / temperature"
  - name: gradient_temperature
    hint:
      zh: "损失是对的。数一数从损失传回 logits 的路上，T 出现了几次。"
      en: "Your loss is right. Count the factors of T on the way from the loss back to the logits."
    variants:
      - replace:
          "temperature * (q - p)": "temperature**2 * (q - p)"
      - replace:
          "temperature * (q - p)": "q - p"
      - replace:
          "temperature * (q - p)": "(q - p) / temperature"
  - name: temperature_misplaced
    hint:
      zh: "温度为 1 时是对的。三个 softmax 中，哪些要用温度？"
      en: "A temperature of 1 works. Which of the three softmaxes use it?"
    variants:
      - replace:
          "log_softmax(student)": "log_q"
      - replace:
          "log_softmax(student)": "log_q"
          "np.exp(log_plain) - targets": "(q - targets) / temperature"
      - replace:
          "np.exp(log_plain) - targets": "q - targets"
      - replace:
          "teacher / temperature": "teacher"
  - name: wrong_divergence
    hint:
      zh: "梯度是对的，损失不对。求和时用谁的概率加权？两个模型一致时，它是 0 吗？"
      en: "Your gradient is right, but not your loss. Whose probabilities weigh the sum, and is it 0 when the two models agree?"
    variants:
      - replace:
          "p * (log_p - log_q)": "q * (log_q - log_p)"
      - replace:
          "(log_p - log_q)": "-log_q"
  - name: mean_over_classes
    hint:
      zh: "教师项偏小。它应该对什么求和，对什么求平均？"
      en: "The teacher's term is too small. Over what is it summed, and over what averaged?"
    variants:
      - replace:
          "log_q)).sum() / count": "log_q)).sum() / count / p.shape[1]"
      - replace:
          "log_q)).sum() / count": "log_q)).sum() / count / p.shape[1]"
          "(q - p)": "(q - p) / p.shape[1]"
  - name: alpha_swapped
    hint:
      zh: "alpha 为 0.5 时是对的。它为 1 时，剩下的是哪一项？"
      en: "An alpha of 0.5 works. Which term is left when it is 1?"
    variants:
      - replace:
          "= self.temperature, self.alpha": "= self.temperature, 1 - self.alpha"
  - name: padding_counted
    hint:
      zh: "没有 padding 时是对的。损失和梯度分别除以了多少个 token？"
      en: "It works without padding. By how many tokens do you divide, in the loss and in the gradient?"
    variants:
      - replace:
          "max(kept.sum(), 1)": "len(labels)"
      - replace:
          "d_hard) / count": "d_hard) / len(labels)"
  - name: padding_not_masked
    hint:
      zh: "没有 padding 时是对的。padding 的 logits 还会影响你的结果吗？"
      en: "It works without padding. Can a padding token's logits still change your result?"
    variants:
      - replace:
          "kept * p *": "p *"
          "kept * (alpha * d_soft + (1 - alpha) * d_hard)": "(alpha * d_soft + (1 - alpha) * kept * d_hard)"
      - replace:
          "self.grad = kept *": "self.grad ="
  - name: class_zero_as_padding
    hint:
      zh: "有些 token 不是 padding，却被你排除了。最小的类别编号是多少？"
      en: "You leave out some tokens that are not padding. What is the lowest class number?"
    variants:
      - replace:
          "labels != PADDING": "labels > 0"
          "targets = labels == np.arange(student.shape[1])": "targets = kept * (labels == np.arange(student.shape[1]))"
  - name: all_padding
    hint:
      zh: "所有 token 都是 padding 时，你的除数是多少？"
      en: "What do you divide by when every token is padding?"
    variants:
      - replace:
          "max(kept.sum(), 1)": "kept.sum()"
  - name: unstable_logarithm
    hint:
      zh: "logits 很大时损失就不对了。exp(-2000) 这样的概率会变成什么？再取对数呢？"
      en: "Large logits break your loss. What becomes of a probability like exp(-2,000), and of its logarithm?"
    variants:
      - replace:
          "logits - logits.max(axis=1, keepdims=True)": "logits"
      - replace:
          "(log_p - log_q)": "np.log(p / q)"
      - replace:
          "(log_p - log_q)": "(np.log(p + 1e-12) - np.log(q + 1e-12))"
