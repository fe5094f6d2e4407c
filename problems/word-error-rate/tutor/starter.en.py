n = int(input())
for _ in range(n):
    reference = input()[4:]
    hypothesis = input()[4:]
    # TODO: normalise both sentences, and print S, D and I.

# TODO: print the WER of the whole set.
