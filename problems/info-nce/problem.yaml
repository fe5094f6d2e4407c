problem_format_version: 2025-09
type: pass-fail
name:
  zh: InfoNCE 损失及其梯度
  en: The InfoNCE Loss and Its Gradients
uuid: 4a87b405-345f-4413-b440-643e004dc884
credits: The emberjudge contributors
license: cc0
keywords: [losses, embedding, backpropagation]
limits: {time_limit: 3, memory: 256}
