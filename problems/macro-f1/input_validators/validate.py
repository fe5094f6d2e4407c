from emberkit import Input, Int, Text

with Input() as read:
    n = read.value(n=Int(1, 1000))
    read.row(Text("the true labels", "真实标签"), Int(0, 99), n)
    read.row(Text("the predicted labels", "预测标签"), Int(0, 99), n)
