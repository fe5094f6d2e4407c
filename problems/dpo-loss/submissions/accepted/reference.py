import numpy as np


def rewards(policy, reference, mask, beta):
    return beta * ((policy - reference) * mask).sum(axis=1)


def dpo_loss(policy_chosen, policy_rejected, ref_chosen, ref_rejected, chosen_mask, rejected_mask, beta):
    chosen = rewards(policy_chosen, ref_chosen, chosen_mask, beta)
    rejected = rewards(policy_rejected, ref_rejected, rejected_mask, beta)
    margin = chosen - rejected
    losses = np.logaddexp(0, -margin)
    return losses.mean(), chosen, rejected
