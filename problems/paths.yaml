# Study paths go from easy to hard, and every built-in problem is on one. A new learner begins with the very first.
paths:
  - slug: written-exam
    title: {en: "Written exam: machine learning", zh: 笔试：机器学习}
    description:
      en: Whole programs that read standard input and compute a model's answer, as in an online test.
      zh: 像机考一样编写完整的程序：读取标准输入，算出模型的结果。
    problems:
      - reading-input
      - moving-average
      - fill-and-standardise
      - k-nearest-neighbours
      - macro-f1
      - random-forest-vote
      - silhouette
      - asymmetric-quantisation
      - structured-pruning
      - patch-embedding
      - lora
      - tf-idf
      - naive-bayes
      - k-means
      - anchor-boxes
      - dbscan
      - best-split
      - logistic-regression
      - softmax-regression
      - ridge-regression
      - conv2d
      - affine-warp
      - int8-matmul
      - expert-routing
      - lstm-forward
      - sliding-window-attention
      - bisecting-k-means
      - causal-attention
      - grouped-query-attention
      - backward-pass
      - prune-tree-f1
      - multi-scale-attention
  - slug: algorithms
    title: {en: "Written exam: algorithms", zh: 笔试：算法}
    description:
      en: Dynamic programming, heaps, graphs and search, each in an AI setting.
      zh: AI 场景下的动态规划、堆、图和搜索。
    problems:
      - word-error-rate
      - near-duplicates
      - max-pooling
      - pipeline-stages
      - bit-widths
      - byte-pair-encoding
      - unigram-segmentation
      - matrix-chain
      - viterbi
      - beam-search
      - priority-batching
      - kv-block-cache
      - seam-carving
      - critical-path
      - shared-prefixes
      - fewest-devices
      - activation-recomputation
  - slug: quizzes
    title: {en: "Written exam: choice questions", zh: 笔试：选择题}
    description:
      en: Twenty questions at a time, on machine learning and its mathematics, each with an explanation.
      zh: 每套 20 题，考查机器学习及其数学基础，每题都有解析。
    problems: [quiz-01, quiz-02, quiz-03, quiz-04, quiz-05, quiz-06, quiz-07, quiz-08, quiz-09, quiz-10, quiz-11, quiz-12]
  - slug: interview
    title: {en: The interview, zh: 面试}
    description:
      en: One function or module at a time, in numpy or PyTorch, as an interviewer would ask for it.
      zh: 像面试手写代码一样，用 numpy 或 PyTorch 每次实现一个函数或模块。
    problems:
      - softmax-cross-entropy
      - activations
      - linear-layer
      - layer-norm
      - warmup-cosine
      - sinusoidal-positions
      - grpo-advantages
      - swiglu
      - momentum-optimiser
      - gradient-clipping
      - batch-norm
      - adamw-step
      - roc-auc
      - non-max-suppression
      - top-k-top-p
      - rotary-positions
      - multi-head-attention
      - lora-layer
      - distillation
      - dpo-loss
      - online-softmax
      - scalar-autograd
      - info-nce
      - cross-attention
      - ppo-loss
      - transformer-block
      - kv-cache

# Each has the real exam's shape: a quiz, an easier program and a harder one.
papers:
  - slug: paper-1
    title: {en: "Mock paper 1: classical learning", zh: 模拟卷一：经典机器学习}
    duration_min: 120
    problems:
      - {problem: quiz-01, points: 150}
      - {problem: k-nearest-neighbours, points: 150}
      - {problem: prune-tree-f1, points: 300}
  - slug: paper-2
    title: {en: "Mock paper 2: neural networks", zh: 模拟卷二：神经网络}
    duration_min: 120
    problems:
      - {problem: quiz-02, points: 150}
      - {problem: structured-pruning, points: 150}
      - {problem: backward-pass, points: 300}
  - slug: paper-3
    title: {en: "Mock paper 3: large language models", zh: 模拟卷三：大语言模型}
    duration_min: 120
    problems:
      - {problem: quiz-03, points: 150}
      - {problem: lora, points: 150}
      - {problem: grouped-query-attention, points: 300}
  - slug: paper-4
    title: {en: "Mock paper 4: text and tokens", zh: 模拟卷四：文本处理}
    duration_min: 120
    problems:
      - {problem: quiz-04, points: 150}
      - {problem: tf-idf, points: 150}
      - {problem: shared-prefixes, points: 300}
  - slug: paper-5
    title: {en: "Mock paper 5: computer vision", zh: 模拟卷五：计算机视觉}
    duration_min: 120
    problems:
      - {problem: quiz-05, points: 150}
      - {problem: patch-embedding, points: 150}
      - {problem: seam-carving, points: 300}
  - slug: paper-6
    title: {en: "Mock paper 6: clustering and evaluation", zh: 模拟卷六：聚类与评估}
    duration_min: 120
    problems:
      - {problem: quiz-06, points: 150}
      - {problem: macro-f1, points: 150}
      - {problem: bisecting-k-means, points: 300}
  - slug: paper-7
    title: {en: "Mock paper 7: training at scale", zh: 模拟卷七：大规模训练}
    duration_min: 120
    problems:
      - {problem: quiz-07, points: 150}
      - {problem: pipeline-stages, points: 150}
      - {problem: activation-recomputation, points: 300}
  - slug: paper-8
    title: {en: "Mock paper 8: serving a model", zh: 模拟卷八：推理服务}
    duration_min: 120
    problems:
      - {problem: quiz-08, points: 150}
      - {problem: kv-block-cache, points: 150}
      - {problem: fewest-devices, points: 300}
