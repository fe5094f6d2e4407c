def read_words():
    sentence = input()[len("REF:") :].lower()
    for mark in ",.?!":
        sentence = sentence.replace(mark, " ")
    return sentence.split()


def count_edits(reference, hypothesis):
    # row[j] is the least (edits, substitutions) that turn the reference so far into j words of the other.
    row = [(j, 0) for j in range(len(hypothesis) + 1)]
    for i, said in enumerate(reference, 1):
        above, row = row, [(i, 0)]
        for j, written in enumerate(hypothesis):
            differs = said != written
            pair = above[j][0] + differs, above[j][1] + differs
            delete = above[j + 1][0] + 1, above[j + 1][1]
            insert = row[j][0] + 1, row[j][1]
            row.append(min(pair, delete, insert))
    edits, substitutions = row[-1]
    # Deletions less insertions make up the difference in length.
    deletions = (edits - substitutions + len(reference) - len(hypothesis)) // 2
    return substitutions, deletions, edits - substitutions - deletions


errors, lengths = [], []
for _ in range(int(input())):
    reference, hypothesis = read_words(), read_words()
    counts = count_edits(reference, hypothesis)
    print(*counts)
    errors.append(sum(counts))
    lengths.append(len(reference))
rate = sum(errors) / sum(lengths)
print(f"{rate:.4f}")
