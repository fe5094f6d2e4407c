from statistics import fmean, pvariance, variance


def batch_norm(x, gamma, beta, running_mean, running_var, training, momentum, eps):
    y, means, variances = x.tolist(), running_mean.tolist(), running_var.tolist()
    for c in range(len(gamma)):
        mean, spread = means[c], variances[c]
        if training:
            values = [value for example in y for value in example[c]]
            mean, spread = fmean(values), pvariance(values)
            means[c] += momentum * (mean - means[c])
            variances[c] += momentum * (variance(values) - variances[c])
        scale = gamma[c] * (spread + eps) ** -0.5
        for example in y:
            example[c] = [scale * (value - mean) + beta[c] for value in example[c]]
    return y, means, variances
