difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: system, title: {en: Left side of the normal equations, zh: 正规方程的系数矩阵}}
  - {name: moments, title: {en: Right side of the normal equations, zh: 正规方程的右端项}}
  - {name: theta, title: {en: Weights and bias, zh: 权重和偏置}}
  - {name: predictions, title: {en: Predictions, zh: 预测值}}

mistakes:
  - name: penalises_intercept
    hint:
      zh: 你的截距被拉向了 0。正则项里包含哪些参数？
      en: Your intercept is pulled towards 0. Which parameters does the penalty hold?
    variants:
      - replace:
          "np.diag([1] * d + [0])": "np.eye(d + 1)"
  - name: mean_squared_error
    hint:
      zh: 你的正则太强了，而且样本越多越强。误差项是怎样汇总的？
      en: Your penalty is too strong, the more so with more samples. How are the errors combined?
    variants:
      - replace:
          "penalty *": "penalty * n *"
  - name: penalty_squared
    hint:
      zh: 只有 λ = 1 时你的结果才对。方程里实际加上的是多少？
      en: You are right only when λ = 1. How much really gets added in your system?
    variants:
      - replace:
          "penalty *": "penalty**2 *"
  - name: penalty_on_every_entry
    hint:
      zh: 一个特征时对，多个特征时不对。λ 加到了矩阵的哪些位置？
      en: One feature works, but several do not. To which entries is λ added?
    variants:
      - replace:
          "np.diag([1] * d + [0])": "np.pad(np.ones((d, d)), (0, 1))"
      - replace:
          "np.diag([1] * d + [0])": "np.pad(np.ones((d, d)), (0, 1))"
          "theta = np.linalg.solve(system, moments)": "rows = np.column_stack([system, moments]).tolist()\nfor i in range(d + 1):\n    pivot = [value / rows[i][i] for value in rows[i]]\n    rows = [[value - row[i] * p for value, p in zip(row, pivot)] for row in rows]\n    rows[i] = pivot\ntheta = np.array(rows)[:, -1]"
  - name: intercept_is_mean
    hint:
      zh: 权重是对的，截距不对。特征的均值不为 0 时，它会怎样影响截距？
      en: The weights are right, but not the intercept. How do the features' means affect it?
    variants:
      - replace:
          "predictions =": "theta[d] = y.mean()\npredictions ="
  - name: predicts_with_rounded_weights
    hint:
      zh: 参数是对的，预测值的末几位不对。你是在哪一步舍入的？
      en: The parameters are right, but the predictions' last digits are not. When do you round?
    variants:
      - replace:
          "(system, moments)": "(system, moments).round(4)"
