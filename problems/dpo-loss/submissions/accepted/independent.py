import numpy as np


def dpo_loss(policy_chosen, policy_rejected, ref_chosen, ref_rejected, chosen_mask, rejected_mask, beta):
    def reward(policy, ref, mask):
        return beta * ((policy - ref) * mask).sum(axis=1)

    good = reward(policy_chosen, ref_chosen, chosen_mask)
    bad = reward(policy_rejected, ref_rejected, rejected_mask)
    margin = good - bad
    losses = np.logaddexp(0, -margin)
    return losses.mean(), good, bad
