n, b, r = map(int, input().split())
qualities, signatures = [], []
for _ in range(n):
    quality, *signature = map(int, input().split())
    qualities.append(quality)
    signatures.append(signature)

# TODO: print the number of clusters, then each one's kept document and size.
