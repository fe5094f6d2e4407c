from emberkit import Input, Int, Real, Text

VALUE = Real(-10, 10)
SIZES = {"B": Int(1, 8), "L": Int(1, 64), "D": Int(1, 128)}


def sizes(read, **more):
    batch, length, width, *others = read.values(**SIZES, **more)
    work = "B * (L + 1) * D * D"
    fits = batch * (length + 1) * width**2 <= 400_000
    read.require(fits, f"{work} must be at most 400000", f"{work} 不能超过 400000")
    return batch, length, width, *others


def layer(read, outputs, inputs, en, zh):
    read.matrix(Text(f"the weights of {en}", f"{zh}的权重"), VALUE, outputs, inputs)
    read.row(Text(f"the biases of {en}", f"{zh}的偏置"), VALUE, outputs)


def two_windows(read):
    batch, length, width = sizes(read)
    read.matrix(Text("the input sequences", "输入序列"), VALUE, batch * length, width)
    for k in (2, 4):
        layer(read, width, k * width, f"the k = {k} convolution", f"k = {k} 卷积")
    layer(read, 2, 2 * width, "the gate", "门控")


def classifier(read):
    batch, length, width, vocabulary = sizes(read, V=Int(1, 256))
    read.matrix(Text("the sentences", "句子"), Int(0, vocabulary - 1), batch, length)
    read.matrix(Text("the embedding", "嵌入矩阵"), VALUE, vocabulary, width)
    layer(read, width, 2 * width, "the k = 2 convolution", "k = 2 卷积")
    layer(read, 2, 2 * width, "the gate", "门控")
    layer(read, 2, width, "the location head", "地点分类头")
    layer(read, 2, width, "the action head", "动作分类头")


with Input() as read:
    (mode,) = read.words(Text("the mode", "模式"), 1)
    if read.parse(Text("the mode", "模式"), mode, Int(1, 2)) == 1:
        two_windows(read)
    else:
        classifier(read)
