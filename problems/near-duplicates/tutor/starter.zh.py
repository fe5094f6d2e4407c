n, b, r = map(int, input().split())
qualities, signatures = [], []
for _ in range(n):
    quality, *signature = map(int, input().split())
    qualities.append(quality)
    signatures.append(signature)

# TODO: 输出簇的个数，再输出每个簇保留的文档和簇的大小。
