n, m, q = map(int, input().split())
frequencies = {}
for _ in range(n):
    word, frequency = input().split()
    frequencies[word] = int(frequency)
queries = [input().strip() for _ in range(q)]

# TODO: learn and print the rules, then split each new word.
