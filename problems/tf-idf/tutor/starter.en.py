n, m, k = map(int, input().split())
documents = [input() for _ in range(n)]
queries = [input() for _ in range(m)]

# TODO: for each query, print the best documents with their scores, or -1.
