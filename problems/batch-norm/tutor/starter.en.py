def batch_norm(x, gamma, beta, running_mean, running_var, training, momentum, eps):
    """x: (N, C, L), the other arrays: (C,) -> (y, running_mean, running_var)"""
