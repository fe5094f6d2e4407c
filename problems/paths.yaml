# Study paths go from easy to hard, and every built-in problem is on one.
paths:
  - slug: written-exam
    title: {en: The written exam, zh: 笔试}
    description:
      en: Whole programs that read standard input and print the answer, as in an online test.
      zh: 像机考一样，编写完整的程序：读取标准输入，输出答案。
    problems:
      - moving-average
      - fill-and-standardise
      - k-nearest-neighbours
      - asymmetric-quantisation
      - structured-pruning
      - lora
      - k-means
      - anchor-boxes
      - dbscan
      - best-split
      - logistic-regression
      - ridge-regression
      - conv2d
      - int8-matmul
      - byte-pair-encoding
      - expert-routing
      - beam-search
      - pipeline-stages
      - lstm-forward
      - sliding-window-attention
      - causal-attention
      - grouped-query-attention
      - backward-pass
      - prune-tree-f1
      - multi-scale-attention
  - slug: interview
    title: {en: The interview, zh: 面试}
    description:
      en: One function at a time, in numpy or PyTorch, as an interviewer would ask for it.
      zh: 像面试手写代码一样，用 numpy 或 PyTorch 每次实现一个函数。
    problems:
      - softmax-cross-entropy
      - layer-norm
      - sinusoidal-positions
      - grpo-advantages
      - batch-norm
      - adamw-step
      - roc-auc
      - non-max-suppression
      - top-k-top-p
      - rotary-positions
      - dpo-loss
      - kv-cache

papers:
  - slug: paper-1
    title: {en: "Mock paper 1: classical learning", zh: 模拟卷一：经典机器学习}
    duration_min: 120
    problems:
      - {problem: k-nearest-neighbours, points: 100}
      - {problem: k-means, points: 200}
      - {problem: prune-tree-f1, points: 300}
  - slug: paper-2
    title: {en: "Mock paper 2: neural networks", zh: 模拟卷二：神经网络}
    duration_min: 120
    problems:
      - {problem: structured-pruning, points: 100}
      - {problem: conv2d, points: 200}
      - {problem: backward-pass, points: 300}
  - slug: paper-3
    title: {en: "Mock paper 3: large language models", zh: 模拟卷三：大语言模型}
    duration_min: 120
    problems:
      - {problem: lora, points: 100}
      - {problem: expert-routing, points: 200}
      - {problem: grouped-query-attention, points: 300}
