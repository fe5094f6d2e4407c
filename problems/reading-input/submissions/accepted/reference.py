import json
import sys

first = [int(word) for word in input().split()]
second = [int(word) for word in input().split(",")]
third = [reward for row in json.loads(input()) for reward in row]
fourth = json.loads(input())["rewards"]
fifth = [int(word) for word in sys.stdin.read().split()]

for rewards in (first, second, third, fourth, fifth):
    print(len(rewards), sum(rewards))
