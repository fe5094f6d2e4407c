def read_rows(count):
    return [list(map(int, input().split())) for _ in range(count)]


channels, height, width = map(int, input().split())
x = [read_rows(height) for _ in range(channels)]
filters, kh, kw, stride, pad = map(int, input().split())
kernels = [[read_rows(kh) for _ in range(channels)] for _ in range(filters)]
biases = list(map(int, input().split()))

# TODO: print the output's height and width, then its channels.
