n, k, rounds = map(int, input().split())
boxes = [tuple(map(int, input().split())) for _ in range(n)]  # (宽, 高)

# TODO: 迭代 rounds 轮，输出排序后的锚框和平均 IoU。
