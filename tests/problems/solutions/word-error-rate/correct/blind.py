def words():
    text = input()[4:].lower()
    for mark in ",.?!":
        text = text.replace(mark, " ")
    return text.split()


edits = total = 0
for _ in range(int(input())):
    ref, hyp = words(), words()
    row = [(j, 0, 0, j) for j in range(len(hyp) + 1)]
    for i, word in enumerate(ref, 1):
        new = [(i, 0, i, 0)]
        for j, other in enumerate(hyp, 1):
            e, s, d, ins = row[j - 1]
            both = (e, s, d, ins) if word == other else (e + 1, s + 1, d, ins)
            e, s, d, ins = row[j]
            delete = (e + 1, s, d + 1, ins)
            e, s, d, ins = new[-1]
            new.append(min(both, delete, (e + 1, s, d, ins + 1)))
        row = new
    print(*row[-1][1:])
    edits += row[-1][0]
    total += len(ref)
print(f"{edits / total:.4f}")
