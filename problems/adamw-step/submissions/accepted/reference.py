import numpy as np


def adamw_step(param, grad, m, v, step, lr, betas, eps, weight_decay):
    beta1, beta2 = betas
    m = beta1 * m + (1 - beta1) * grad
    v = beta2 * v + (1 - beta2) * grad**2
    m_hat = m / (1 - beta1**step)
    v_hat = v / (1 - beta2**step)
    update = lr * m_hat / (np.sqrt(v_hat) + eps)
    return (1 - lr * weight_decay) * param - update, m, v
