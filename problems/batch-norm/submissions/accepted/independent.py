import numpy as np


def batch_norm(x, gamma, beta, running_mean, running_var, training, momentum, eps):
    y = np.zeros_like(x)
    means, variances = running_mean.copy(), running_var.copy()
    for c in range(x.shape[1]):
        values = x[:, c, :]
        if training:
            mu, var = values.mean(), values.var()
            unbiased = values.var(ddof=1)
            means[c] = (1 - momentum) * means[c] + momentum * mu
            variances[c] = (1 - momentum) * variances[c] + momentum * unbiased
        else:
            mu, var = means[c], variances[c]
        y[:, c, :] = gamma[c] * (values - mu) / np.sqrt(var + eps) + beta[c]
    return y, means, variances
