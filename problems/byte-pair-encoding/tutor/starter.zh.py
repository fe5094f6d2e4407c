n, m, q = map(int, input().split())
frequencies = {}
for _ in range(n):
    word, frequency = input().split()
    frequencies[word] = int(frequency)
queries = [input().strip() for _ in range(q)]

# TODO: 学习并输出合并规则，再切分每个新单词。
