from torch.nn.functional import logsigmoid


def dpo_loss(policy_chosen, policy_rejected, ref_chosen, ref_rejected, chosen_mask, rejected_mask, beta):
    chosen = beta * ((policy_chosen - ref_chosen) * chosen_mask).sum(-1)
    rejected = beta * ((policy_rejected - ref_rejected) * rejected_mask).sum(-1)
    return -logsigmoid(chosen - rejected).mean(), chosen, rejected
