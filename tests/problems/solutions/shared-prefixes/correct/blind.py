class Node:
    def __init__(self):
        self.children = {}
        self.count = 0


root = Node()
prompts = [[]]
total = 0
for _ in range(int(input())):
    event = list(map(int, input().split()))
    node = root
    if event[0] == 1:
        prompt = prompts[event[1]] + event[3:]
        prompts.append(prompt)
        reused = 0
        for token in prompt:
            if token not in node.children:
                node.children[token] = Node()
            node = node.children[token]
            if node.count > 0:
                reused += 1
            node.count += 1
        total += len(prompt) - reused
        print(reused, total)
    else:
        freed = 0
        for token in prompts[event[1]]:
            node = node.children[token]
            node.count -= 1
            if node.count == 0:
                freed += 1
        total -= freed
        print(freed, total)
