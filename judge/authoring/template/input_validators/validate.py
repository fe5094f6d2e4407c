"""Checks that an input keeps the statement's promises. Exit code 42 means valid; any other means invalid."""

import sys

first, second = sys.stdin.read().rstrip().splitlines()
n = int(first)
numbers = [int(word) for word in second.split()]

assert 1 <= n <= 1000, "n is out of range"
assert len(numbers) == n, "the second line must hold n numbers"
assert all(abs(number) <= 10**9 for number in numbers), "a number is out of range"
sys.exit(42)
