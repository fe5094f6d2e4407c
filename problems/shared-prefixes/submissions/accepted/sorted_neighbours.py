"""In sorted order, the longest common prefix of a prompt is with one of its two neighbours."""

from bisect import bisect_left

prompts, running, held = [()], [], 0


def common_length(first, second):
    shorter = min(len(first), len(second))
    return next((i for i in range(shorter) if first[i] != second[i]), shorter)


def shared(prompt, place):
    neighbours = running[max(place - 1, 0) : place + 1]
    return max((common_length(prompt, other) for other in neighbours), default=0)


for _ in range(int(input())):
    event = tuple(map(int, input().split()))
    prompt = prompts[event[1]] + event[3:]
    place = bisect_left(running, prompt)
    if event[0] == 1:
        prompts.append(prompt)
        reused = shared(prompt, place)
        running.insert(place, prompt)
        held += len(prompt) - reused
        print(reused, held)
    else:
        del running[place]
        freed = len(prompt) - shared(prompt, place)
        held -= freed
        print(freed, held)
