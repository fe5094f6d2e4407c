n, experts, k, percent = map(int, input().split())
logits = [list(map(float, input().split(","))) for _ in range(n)]

# TODO: 为每个 token 选专家、算权重并分发，最后输出各专家的负载。
