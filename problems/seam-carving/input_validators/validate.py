from emberkit import Input, Int, Text

with Input() as read:
    h, w, k = read.values(h=Int(1, 50), w=Int(2, 50), k=Int(1, 10))
    read.require(k < w, "k must be less than w", "k 必须小于 w")
    read.matrix(Text("the image", "图像"), Int(0, 255), h, w)
