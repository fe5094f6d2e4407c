difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
function:
  name: batch_norm
  parameters:
    x: array
    gamma: array
    beta: array
    running_mean: array
    running_var: array
    training: json
    momentum: json
    eps: json

steps:
  - {name: mean, title: {en: Mean of the batch, zh: 批内均值}, of: "x.mean(axis=(0, 2))"}
  - {name: var, title: {en: Variance of the batch, zh: 批内方差}, of: "x.var(axis=(0, 2))"}
  - {name: running_mean, title: {en: New running mean, zh: 新的滑动均值}}
  - {name: running_var, title: {en: New running variance, zh: 新的滑动方差}}
  - {name: normalised, title: {en: Normalised values, zh: 归一化后的值}}
  - {name: output, title: {en: Output, zh: 输出}, of: "gamma[:, None] * normalised + beta[:, None]"}

mistakes:
  - name: biased_running_variance
    hint:
      zh: 只有滑动方差不对，而且偏小。更新它用的方差和归一化用的是同一个吗？
      en: Only your running variance is off, and it is too small. Is it fed the same variance as the output?
    variants:
      - replace:
          "momentum * unbiased": "momentum * var"
  - name: unbiased_output
    hint:
      zh: 滑动统计量是对的，但训练时输出的幅度偏小。归一化用的是哪种方差？
      en: The running statistics are right, but the training output is too narrow. Which variance does it use?
    variants:
      - replace:
          "unbiased = var * count": "unbiased = var = var * count"
  - name: momentum_reversed
    hint:
      zh: 动量为 0 时，滑动统计量应该怎样变化？
      en: What should happen to the running statistics when the momentum is 0?
    variants:
      - replace:
          "    if training:": "    momentum = 1 - momentum\n    if training:"
  - name: batch_statistics_in_inference
    hint:
      zh: 训练是对的。推理时，一个样本的输出应该受其他样本影响吗？
      en: Training is right. In inference, should one example's output depend on the others?
    variants:
      - replace:
          "mean, var = running_mean, running_var": "mean, var = x.mean(axis=(0, 2)), x.var(axis=(0, 2))"
  - name: running_statistics_in_training
    hint:
      zh: 推理是对的。训练时的输出应该与滑动统计量有关吗？
      en: Inference is right. In training, should the output depend on the running statistics?
    variants:
      - replace:
          "    normalised =": "    mean, var = running_mean, running_var\n    normalised ="
  - name: count_is_batch_size
    hint:
      zh: 只有 L 为 1 时你的滑动方差才对。一个通道的方差是由多少个数算出的？
      en: Your running variance is right only when L is 1. How many values is a channel's variance taken over?
    variants:
      - replace:
          "x.shape[0] * x.shape[2]": "x.shape[0]"
  - name: eps_outside_root
    hint:
      zh: 方差越小，你的输出偏得越多。eps 应该在哪一步加进去？
      en: Your output is furthest off where the variance is small. At which step does eps come in?
    variants:
      - replace:
          "np.sqrt(var[:, None] + eps)": "(np.sqrt(var[:, None]) + eps)"
  - name: one_axis_only
    hint:
      zh: N 和 L 都大于 1 时结果不对。一个通道的统计量应该涵盖多少个数？
      en: You are wrong when the batch has a length too. How many values do the statistics of a channel cover?
    variants:
      - replace:
          "x.var(axis=(0, 2))": "x.var(axis=0).mean(axis=1)"
      - replace:
          "x.var(axis=(0, 2))": "x.var(axis=2).mean(axis=0)"
  - name: broadcast_along_length
    hint:
      zh: 长度为 C 的向量对到了错误的轴上。广播是从哪个轴开始对齐的？
      en: A vector of C values meets the wrong axis. With which axis does broadcasting line it up?
    variants:
      - replace:
          "gamma[:, None]": "gamma"
          "beta[:, None]": "beta"
      - replace:
          "gamma[:, None]": "gamma"
          "beta[:, None]": "beta"
          "mean[:, None]": "mean"
          "var[:, None]": "var"
