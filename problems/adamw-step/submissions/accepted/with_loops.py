from math import sqrt


def adamw_step(param, grad, m, v, step, lr, betas, eps, weight_decay):
    first, second = 1 - betas[0] ** step, sqrt(1 - betas[1] ** step)
    for i, g in enumerate(grad):
        m[i] += (1 - betas[0]) * (g - m[i])
        v[i] += (1 - betas[1]) * (g * g - v[i])
        param[i] -= lr * weight_decay * param[i]
        param[i] -= lr * second / first * m[i] / (sqrt(v[i]) + eps * second)
    return param, m, v
