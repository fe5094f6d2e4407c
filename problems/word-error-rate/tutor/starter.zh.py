n = int(input())
for _ in range(n):
    reference = input()[4:]
    hypothesis = input()[4:]
    # TODO: 规范化这两个句子，输出 S、D、I。

# TODO: 输出整个测试集的 WER。
