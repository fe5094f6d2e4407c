difficulty: hard
reveal: always
reference: submissions/accepted/reference.py
function:
  name: run_graph
  parameters: {inputs: json, program: json}
  driver: |
    def run_graph(inputs, program):
        operations = {
            "+": lambda a, b: a + b,
            "-": lambda a, b: a - b,
            "*": lambda a, b: a * b,
            "/": lambda a, b: a / b,
            "**": lambda a, k: a**k,
            "neg": lambda a: -a,
            "relu": lambda a: a.relu(),
            "tanh": lambda a: a.tanh(),
            "exp": lambda a: a.exp(),
            "log": lambda a: a.log(),
        }
        nodes = [Value(float(each)) for each in inputs]
        for name, *operands in program:  # "v3" is nodes[3], and a number is itself
            operands = [nodes[int(each[1:])] if isinstance(each, str) else each for each in operands]
            nodes.append(operations[name](*operands))
        nodes[-1].backward()
        return {"data": [node.data for node in nodes], "grad": [node.grad for node in nodes]}

steps:
  - {name: data, title: {en: Values of the nodes, zh: 各节点的值}, of: "[node.data for node in order]", after: order}
  - {name: upstream, title: {en: "Gradients of the nodes, from the last", zh: 各节点的梯度（从后往前）}}

mistakes:
  - name: gradient_overwritten
    hint:
      en: You are right when each node is used once. What does a node that is used twice receive?
      zh: 每个节点只用一次时你是对的。用了两次的节点会收到什么？
    variants:
      - replace: {"operand.grad += ": "operand.grad = "}
  - name: passed_on_too_early
    hint:
      en: A node with several users goes wrong further down. Has it heard from all of them when it passes its gradient on?
      zh: 被多处使用的节点，它前面的节点出错了。它往回传梯度时，收齐所有使用者的梯度了吗？
    variants:
      - replace: {"            order.append(node)\n": "", "seen.add(node)": "seen.add(node)\n            order.insert(0, node)"}
      # Subtraction and division built from other operations add nodes, which changes what arrives late.
      - replace:
          "            order.append(node)\n": ""
          "seen.add(node)": "seen.add(node)\n            order.insert(0, node)"
          "Value(self.data - data_of(other), (self, 1), (other, -1))": "self + -other"
          "Value(a / b, (self, 1 / b), (other, -a / b**2))": "self * other**-1"
      - replace: {"for node in reversed(order):": "queue = [self]\n        for node in queue:\n            queue += dict.fromkeys(each for each, _ in node.edges if each not in queue)"}
  - name: passed_on_twice
    hint:
      en: Gradients behind a shared node count something more than once. How often does that node pass its gradient on?
      zh: 共用节点前面的梯度被重复计算了。这个节点往回传了几次梯度？
    variants:
      - replace: {"for node in reversed(order):": "stack = [self]\n        while stack:\n            node = stack.pop()\n            stack += [each for each, _ in reversed(node.edges)]"}
      - replace: {"if node not in seen:": "if True:"}
  - name: order_not_reversed
    hint:
      en: The gradient gets only one step back from the result. From which end do you go through the nodes?
      zh: 梯度只从结果往回传了一步。你是从哪一头开始遍历节点的？
    variants:
      - replace: {"reversed(order)": "order"}
  - name: same_operand_once
    hint:
      en: Try an operation with the same node on both sides. How many contributions should it get?
      zh: 试试两个操作数是同一个节点的运算。它应该得到几份梯度？
    variants:
      - replace: {"in node.edges:\n                operand.grad": "in dict(node.edges).items():\n                operand.grad"}
  - name: reflected_swapped
    hint:
      en: A value is wrong when a plain number is on the left. Which operand is self there?
      zh: 普通的数在左边时，算出的值不对。这时 self 是哪个操作数？
    variants:
      - replace: {"Value(other - self.data, (self, -1))": "self - other"}
      - replace: {"Value(other / self.data, (self, -other / self.data**2))": "self / other"}
      - replace: {"Value(other - self.data, (self, -1))": "self - other", "Value(other / self.data, (self, -other / self.data**2))": "self / other"}
  - name: reflected_missing
    hint:
      en: Your program fails when a plain number is on the left. Which method does Python try then?
      zh: 普通的数在左边时程序出错。这时 Python 会尝试调用哪个方法？
    variants:
      - replace: {"__rsub__": "unused", "__rtruediv__": "also_unused"}
      - replace: {"__rsub__": "unused"}
      - replace: {"__rtruediv__": "unused"}
      - replace: {"__rsub__": "unused", "__rtruediv__": "also_unused", "__radd__, __rmul__": "_, _"}
  - name: sign_of_right_operand
    hint:
      en: The values are right, but a gradient has the wrong sign. Which operations fall as an operand rises?
      zh: 值都对，但有的梯度符号反了。哪些运算的结果会随操作数增大而减小？
    variants:
      - replace: {"(other, -1)": "(other, 1)", "other - self.data, (self, -1)": "other - self.data, (self, 1)"}
      - replace: {"(other, -a / b**2)": "(other, a / b**2)", "-other / self.data**2": "other / self.data**2"}
  - name: relu_at_zero
    hint:
      en: A gradient passes through ReLU where it should stop. What does the statement say of its corner?
      zh: 梯度在不该通过的地方通过了 ReLU。题目对它的拐点是怎么规定的？
    variants:
      - replace: {"self.data > 0": "self.data >= 0"}
  - name: tanh_overflows
    hint:
      en: Small values work. What happens inside your tanh when its operand is in the hundreds?
      zh: 值较小时是对的。操作数有几百时，你的 tanh 内部会发生什么？
    variants:
      - replace: {"math.tanh(self.data)": "(math.exp(2 * self.data) - 1) / (math.exp(2 * self.data) + 1)"}
  - name: input_for_output
    hint:
      en: The values are right, but a function's derivative is not. Is its formula in terms of the input, or of the output?
      zh: 值都对，但某个函数的导数不对。它的公式里用的是输入还是输出？
    variants:
      - replace: {"1 - result**2": "1 - self.data**2"}
      - replace: {"(self, result)": "(self, self.data)"}
      - replace: {"k * self.data ** (k - 1)": "k * self.data**k"}
