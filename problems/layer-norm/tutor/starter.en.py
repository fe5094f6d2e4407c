def layer_and_rms_norm(x, gamma, beta, eps):
    """x: (n, d), gamma and beta: (d,), eps: float -> (layer, rms), each (n, d)"""
