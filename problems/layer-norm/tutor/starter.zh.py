def layer_and_rms_norm(x, gamma, beta, eps):
    """x: (n, d)，gamma 和 beta: (d,)，eps: 实数 -> (layer, rms)，形状都是 (n, d)"""
