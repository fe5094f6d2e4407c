vocabulary, width, steps = map(int, input().split())
scores = [list(map(int, input().split())) for _ in range(vocabulary)]

# TODO: run the search. Print the number of sequences, then each one's total and tokens.
