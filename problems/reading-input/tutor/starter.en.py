import json
import sys

# Worker 1 is done for you: read a line, cut it at the spaces, and make each piece a number.
rewards = [int(word) for word in input().split()]
print(len(rewards), sum(rewards))

# TODO: worker 2. Cut the next line at its commas.

# TODO: worker 3. Count and add the numbers in every inner list.
rows = json.loads(input())

# TODO: worker 4. Its line is JSON too.

# TODO: worker 5. This text holds all the remaining lines.
rest = sys.stdin.read()
