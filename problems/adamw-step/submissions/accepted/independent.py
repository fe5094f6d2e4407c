import numpy as np


def adamw_step(param, grad, m, v, step, lr, betas, eps, weight_decay):
    b1, b2 = betas
    first = b1 * m + (1 - b1) * grad
    second = b2 * v + (1 - b2) * grad**2
    m_hat = first / (1 - b1**step)
    v_hat = second / (1 - b2**step)
    update = m_hat / (np.sqrt(v_hat) + eps)
    moved = param - lr * weight_decay * param - lr * update
    return moved, first, second
