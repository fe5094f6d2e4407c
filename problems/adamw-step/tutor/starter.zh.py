def adamw_step(param, grad, m, v, step, lr, betas, eps, weight_decay):
    """param、grad、m、v: (n,)，step: 从 1 开始的整数，betas: [beta1, beta2] -> (param, m, v)"""
