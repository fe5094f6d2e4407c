difficulty: hard
reveal: always
reference: submissions/accepted/reference.py
function:
  name: run_loss
  parameters:
    images: array
    texts: array
    log_scale: json
  driver: |
    def run_loss(images, texts, log_scale):
        criterion = InfoNCE(log_scale)
        loss = criterion.forward(images, texts)
        d_images, d_texts, d_log_scale = criterion.backward()
        return {"loss": loss, "d_images": d_images, "d_texts": d_texts, "d_log_scale": d_log_scale}

steps:
  - {name: units, title: {en: "Unit vectors", zh: "单位向量"}, of: "(normalise(images), normalise(texts))"}
  - {name: logits, title: {en: "Logits", zh: "logits"}, of: "self.scale * u @ v.T"}
  - {name: loss, title: {en: "Loss", zh: "损失"}, of: "-np.trace(by_row + by_column) / (2 * len(images))"}
  - {name: d_logits, title: {en: "Gradient of the logits", zh: "logits 的梯度"}}
  - {name: d_images, title: {en: "Gradient of the images", zh: "图像的梯度"}}
  - {name: d_texts, title: {en: "Gradient of the texts", zh: "文本的梯度"}}
  - {name: d_log_scale, title: {en: "Gradient of log_scale", zh: "log_scale 的梯度"}}

mistakes:
  - name: one_direction
    hint:
      zh: "相似度矩阵对称时是对的。每条文本是否也在各图像中做了选择？"
      en: "Symmetric similarities work. Does each text also choose among the images?"
    variants:
      - replace:
          "log_softmax(logits, 0)": "log_softmax(logits, 1)"
  - name: not_averaged
    hint:
      zh: "有些结果恰好是正确值的整数倍。损失是多少项的平均？"
      en: "Some of your results are a whole multiple of the right ones. How many terms does the loss average?"
    variants:
      - replace:
          "(2 * len(images))": "len(images)"
          "(2 * n)": "n"
      - replace:
          "(2 * n)": "n"
      - replace:
          "(2 * n)": "2"
  - name: stops_at_unit_vectors
    hint:
      zh: "损失是对的。把某一行拉长不会改变损失，你的梯度符合这一点吗？"
      en: "Your loss is right. Making a row longer cannot change it: do your gradients agree?"
    variants:
      - replace:
          "normalise_backward(images, d_cosines @ v)": "d_cosines @ v"
          "normalise_backward(texts, d_cosines.T @ u)": "d_cosines.T @ u"
      - replace:
          "grad - unit * (grad * unit).sum(axis=1, keepdims=True)": "grad"
      - replace:
          "grad - unit * (grad * unit).sum(axis=1, keepdims=True)": "grad * (1 - unit**2)"
  - name: norm_not_divided
    hint:
      zh: "梯度的方向是对的。同样大小的扰动，让长向量和短向量转过的角度相同吗？"
      en: "Your gradients point the right way. Does the same nudge turn a long vector as far as a short one?"
    variants:
      - replace:
          "across / np.linalg.norm(rows, axis=1, keepdims=True)": "across"
  - name: scale_missing_in_backward
    hint:
      zh: "只有 log_scale 为 0 时梯度才对。从余弦相似度到 logits，中间还有哪一步？"
      en: "Your gradients are right only when log_scale is 0. What lies between the cosines and the logits?"
    variants:
      - replace:
          "self.scale * d_logits": "d_logits"
  - name: texts_not_transposed
    hint:
      zh: "图像的梯度是对的。哪些 logits 与第 j 条文本有关？"
      en: "The images' gradient is right. Which logits depend on text j?"
    variants:
      - replace:
          "d_cosines.T @ u": "d_cosines @ u"
  - name: column_softmax_transposed
    hint:
      zh: "损失是对的。两个方向的梯度相加时，它们的行都对应图像吗？"
      en: "Your loss is right. Do the gradients of the two directions both have images as rows when you add them?"
    variants:
      - replace:
          "np.exp(by_column)": "np.exp(by_column).T"
  - name: gradient_of_scale
    hint:
      zh: "只有 d_log_scale 不对。你是对哪个量求的导？"
      en: "Only d_log_scale is wrong. With respect to which number have you differentiated?"
    variants:
      - replace:
          "(d_logits * logits).sum()": "(d_logits * logits).sum() / self.scale"
      - replace:
          "(d_logits * logits).sum()": "(d_logits * logits).sum() * self.scale"
  - name: scale_as_temperature
    hint:
      zh: "log_scale 为 0 时是对的。它变大时，logits 的差距应该变大还是变小？"
      en: "It works when log_scale is 0. Should a greater log_scale spread the logits, or flatten them?"
    variants:
      - replace:
          "np.exp(log_scale)": "np.exp(-log_scale)"
  - name: unstable_softmax
    hint:
      zh: "缩放系数很大时结果就坏了。对 1000 取 exp 会得到什么？先对 -1000 取 exp 再取对数呢？"
      en: "Large scales break your result. What does exp give for 1,000, and what is the logarithm of exp(-1,000)?"
    variants:
      - replace:
          "logits - logits.max(axis=axis, keepdims=True)": "logits"
      - replace:
          "logits.max(axis=axis, keepdims=True)": "logits.max()"
      - replace:
          "shifted - np.log(np.exp(shifted).sum(axis=axis, keepdims=True))": "np.log(np.exp(shifted) / np.exp(shifted).sum(axis=axis, keepdims=True))"
