from emberkit import Cases, Int, OneOf, lines


def case(rng, q, token, most, ends=0.35, fresh=0.4, system=0):
    """`ends` and `fresh` are the chances of an end and of j = 0. A first prompt of `system` tokens leads."""
    events, lengths, running = [], [0], []
    while len(events) < q:
        if running and rng.random() < ends:
            events.append([2, running.pop(rng.randrange(len(running)))])
            continue
        j = 0 if len(lengths) == 1 or rng.random() < fresh else rng.randrange(1, len(lengths))
        m = system if system and not events else min(rng.randint(0 if j else 1, most), 300 - lengths[j])
        events.append([1, j, m, *token.array(rng, m)])
        running.append(len(lengths))
        lengths.append(lengths[j] + m)
    return lines(q, *events) if sum(lengths) <= 300000 else None


def varied(rng):
    """Very few tokens make equal prompts, and prompts that are prefixes of others, common."""
    token = rng.choice((Int(0, 0), Int(0, 1), Int(1, 3), OneOf(1, 11)))
    return case(rng, rng.randint(2, 10), token, rng.randint(1, 4))


with Cases() as cases:
    cases.hidden("single", case, 1, Int(0, 99999), 6)
    cases.hidden("same-prompt", "6\n1 0 3 4 0 4\n1 1 0\n1 0 3 4 0 4\n2 2\n2 1\n2 3\n")
    cases.hidden("prefix-of-another", "6\n1 0 4 7 8 9 3\n1 0 2 7 8\n2 1\n1 2 3 9 3 1\n2 2\n2 3\n")
    cases.hidden("after-all-ended", "5\n1 0 3 2 5 2\n2 1\n1 1 2 6 6\n2 2\n1 2 0\n")
    cases.hidden("same-suffix", "4\n1 0 3 1 8 9\n1 0 3 2 8 9\n2 1\n2 2\n")
    cases.hidden("digits", "5\n1 0 3 4 56 7\n1 0 3 45 6 7\n1 0 2 4 5\n1 0 3 4 5 67\n2 2\n")
    cases.hidden("siblings", "5\n1 0 2 3 3\n1 1 2 5 6\n1 1 3 5 6 7\n2 1\n2 3\n")
    cases.hidden("no-ends", case, 25, Int(0, 2), 5, ends=0)
    cases.hidden("large-tokens", case, 30, OneOf(0, 50256, 99999), 4)
    cases.hidden("longest", case, 12, Int(0, 9), 5, fresh=0, system=297)
    for q, ends in ((40, 0.5), (90, 0.4), (200, 0.3)):
        cases.hidden("random", case, q, Int(0, 2), 4, ends)
    cases.hidden("largest", case, 2000, Int(0, 3), 2, ends=0.22, fresh=0, system=180)
    for _ in range(10):
        cases.hidden("varied", varied)
    cases.pool(1, "3\n1 0 2 31 7\n1 0 2 3 17\n2 1\n")
    cases.pool(1, "3\n1 0 3 40 72 95\n1 0 3 51 72 95\n2 2\n")
    for q in (3, 4, 5, 7):
        cases.pool(4, case, q, OneOf(101, 205), 7)
    cases.pool(24, varied)
