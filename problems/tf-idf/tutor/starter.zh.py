n, m, k = map(int, input().split())
documents = [input() for _ in range(n)]
queries = [input() for _ in range(m)]

# TODO: 对每个查询，输出得分最高的文档及其得分，或者 -1。
