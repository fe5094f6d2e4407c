n, budget = map(int, input().split())
sizes = list(map(int, input().split()))
times = list(map(int, input().split()))

# By the kept memory and the open run's: the least (time, drops as binary digits), and that plan's peak.
states = {(0, 0): (0, 0, 0)}
for size, cost in zip(sizes, times, strict=True):
    following = {}
    for (held, run), (time, drops, peak) in states.items():
        for state, dropped in (((held + size, 0), 0), ((held, run + size), 1)):
            memory = state[0] + state[1]
            if memory <= budget:
                plan = time + cost * dropped, 2 * drops + dropped, peak if peak > memory else memory
                if state not in following or plan < following[state]:
                    following[state] = plan
    states = following

if states:
    time, drops, peak = min(states.values())
    print(time)
    print(*(1 - int(digit) for digit in f"{drops:0{n}b}"))
    print(peak)
else:
    print(-1)
