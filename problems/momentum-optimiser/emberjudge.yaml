difficulty: medium
reveal: always
reference: submissions/accepted/reference.py
function:
  name: train
  parameters:
    params: array
    grads: array
    used: json
    rates: json
    options: json
    restart: json
  driver: |
    def train(params, grads, used, rates, options, restart):
        from copy import deepcopy

        params = [deepcopy(row) for row in params]
        memory = [deepcopy(row) for row in params]
        optimiser = SGD(list(params), rates[0], **options)
        history = []
        for t, rate in enumerate(rates):
            if t == restart:
                state = deepcopy(optimiser.state_dict())
                optimiser = SGD(list(params), rate, **options)
                optimiser.load_state_dict(state)
            for slot, grad in zip(memory, grads[t]):
                slot[:] = grad
            optimiser.lr = rate
            optimiser.step([slot if is_used else None for slot, is_used in zip(memory, used[t])])
            history.append(deepcopy(params))
        return history

steps:
  - {name: decayed, title: {en: "Gradient with weight decay", zh: "加上权重衰减后的梯度"}}
  - {name: velocity, title: {en: "Velocity", zh: "速度"}}
  - {name: direction, title: {en: "Direction of the update", zh: "更新的方向"}}
  - {name: updated, title: {en: "Updated parameter", zh: "更新后的参数"}, of: "param - self.lr * direction", after: "direction"}

mistakes:
  - name: not_in_place
    hint:
      zh: "调用方的参数一直没有变。你是修改了它的数组，还是新建了数组？"
      en: "The caller's parameters never move. Do you change its arrays, or make new ones?"
    variants:
      - replace:
          "param -= self.lr * direction": "self.params[index] = param - self.lr * direction"
  - name: velocity_shares_gradient
    hint:
      zh: "没有权重衰减时，你的第二步忘记了第一步。速度存放在谁的内存里？"
      en: "Without weight decay, your second step forgets the first. Whose memory holds your velocity?"
    variants:
      - replace:
          "grad + self.weight_decay * param": "grad + self.weight_decay * param if self.weight_decay else grad"
  - name: first_step_dampened
    hint:
      zh: "有 dampening 时，参数的第一次更新偏小。无论在第几步，它的第一个速度应该是多少？"
      en: "With dampening, a parameter's first move is too short. What is its first velocity, whenever that comes?"
    variants:
      - replace:
          "velocity = decayed": "velocity = (1 - self.dampening) * decayed"
      - replace:
          "velocity = decayed": "velocity = (1 - self.dampening * getattr(self, 'started', 0)) * decayed"
          "self.lr * direction": "self.lr * direction\n        self.started = 1"
  - name: wrong_gradient_weight
    hint:
      zh: "第一步是对的。之后的梯度计入速度时，应该乘以什么？"
      en: "First steps are right. By what is a later gradient multiplied as it joins the velocity?"
    variants:
      - replace:
          "(1 - self.dampening)": "(1 - self.momentum)"
      - replace:
          "(1 - self.dampening) *": ""
  - name: stale_rate
    hint:
      zh: "学习率不变时是对的。它改变之后，更新量中还有哪一部分在用旧的学习率？"
      en: "A constant learning rate works. When it changes, does any part of your update still use the old one?"
    variants:
      - replace:
          "grad + self.weight_decay * param": "self.lr * (grad + self.weight_decay * param)"
          "self.lr * direction": "direction"
      - replace:
          "self.velocities = {}": "self.velocities, self.rate = {}, lr"
          "self.lr * direction": "self.rate * direction"
  - name: decoupled_decay
    hint:
      zh: "没有权重衰减时是对的。本题的权重衰减要不要计入速度？"
      en: "It works without weight decay. Does the decay pass through the velocity here?"
    variants:
      - replace:
          "grad + self.weight_decay * param": "grad + 0"
          "self.lr * direction": "self.lr * (direction + self.weight_decay * param)"
  - name: none_as_zero
    hint:
      zh: "没有梯度和梯度为 0 是一回事吗？"
      en: "Is a missing gradient the same as a gradient of zero?"
    variants:
      - replace:
          "continue": "grad = 0"
  - name: none_ends_step
    hint:
      zh: "遇到没有梯度的参数之后，其他参数会怎样？它自己的速度又会怎样？"
      en: "After a parameter with no gradient, what happens to the others, and to its own velocity?"
    variants:
      - replace:
          "continue": "return"
      - replace:
          "continue": "self.velocities.pop(index, None)\n                continue"
  - name: wrong_nesterov
    hint:
      zh: "普通动量是对的。把你的 Nesterov 更新方向与第 3 步逐项比一比。"
      en: "Plain momentum works. Compare your Nesterov direction with step 3, term by term."
    variants:
      - replace:
          "decayed + self.momentum * velocity if self.nesterov else velocity": "velocity"
      - replace:
          "direction = decayed +": "direction = grad +"
      - replace:
          "self.velocities[index] = velocity": "old, self.velocities[index] = self.velocities.get(index, 0), velocity"
          "self.momentum * velocity if": "self.momentum * old if"
  - name: state_lost
    hint:
      zh: "换优化器之前都是对的。新的优化器需要知道什么？"
      en: "You are right until the restart. What does the new optimiser need to know?"
    variants:
      - replace:
          "dict(state)": "{}"
