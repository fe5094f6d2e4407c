def batch_norm(x, gamma, beta, running_mean, running_var, training, momentum, eps):
    """x: (N, C, L)，其余数组: (C,) -> (y, running_mean, running_var)"""
