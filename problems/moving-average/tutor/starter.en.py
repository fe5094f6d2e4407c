n, k = map(int, input().split())  # the first line: two integers
x = list(map(int, input().split()))  # the second line: n integers

# TODO: find the n means, and print each with 4 decimals.
