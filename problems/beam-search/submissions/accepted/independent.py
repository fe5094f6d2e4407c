V, B, L = map(int, input().split())
table = [[int(word) for word in input().split()] for _ in range(V)]
alive = [(0, [])]
done = []
for _ in range(L):
    options = []
    for total, tokens in alive:
        last = tokens[-1] if tokens else 0
        for t in range(V):
            options.append((total + table[last][t], [*tokens, t]))
    options.sort(key=lambda o: (-o[0], o[1]))
    best = options[:B]
    done += [o for o in best if o[1][-1] == 0]
    alive = [o for o in best if o[1][-1] != 0]
done += alive
done.sort(key=lambda o: (-o[0] / len(o[1]), o[1]))
done = done[:B]
print(len(done))
for total, tokens in done:
    print(total, *tokens)
