n, q, unknown = map(int, input().split())
scores = {piece: int(score) for piece, score in (input().split() for _ in range(n))}
longest = max(map(len, scores))


def tokens_at(text, start):
    """Each token that can begin here: its length, its score and how it is written."""
    pieces = [text[start:end] for end in range(start + 1, min(start + longest, len(text)) + 1)]
    found = [(len(piece), scores[piece], piece) for piece in pieces if piece in scores]
    if text[start] not in scores:
        found.append((1, unknown, "<unk>"))
    return found


def segment(text):
    # best[i] is for the text from i on: its score, its number of tokens, and the first one's length and form.
    best = {len(text): (0, 0, 0, "")}
    for start in reversed(range(len(text))):
        options = []
        for length, score, token in tokens_at(text, start):
            rest, count, _, _ = best[start + length]
            options.append((score + rest, count + 1, length, token))
        best[start] = max(options, key=lambda option: (option[0], -option[1], option[2]))

    tokens, start = [], 0
    for _ in range(best[0][1]):
        _, _, length, token = best[start]
        tokens.append(token)
        start += length
    return best[0][0], tokens


for _ in range(q):
    total, tokens = segment(input().strip())
    print(total)
    print(*tokens)
