from itertools import compress
from math import exp, fsum, log1p
from statistics import fmean


def rewards(policy, reference, mask, beta):
    rows = zip(policy, reference, mask, strict=True)
    return [beta * (fsum(compress(a, keep)) - fsum(compress(b, keep))) for a, b, keep in rows]


def dpo_loss(policy_chosen, policy_rejected, ref_chosen, ref_rejected, chosen_mask, rejected_mask, beta):
    chosen = rewards(policy_chosen, ref_chosen, chosen_mask, beta)
    rejected = rewards(policy_rejected, ref_rejected, rejected_mask, beta)
    margins = [a - b for a, b in zip(chosen, rejected, strict=True)]
    return fmean(max(-z, 0) + log1p(exp(-abs(z))) for z in margins), chosen, rejected
