def dpo_loss(policy_chosen, policy_rejected, ref_chosen, ref_rejected, chosen_mask, rejected_mask, beta):
    """The chosen arrays: (n, S), the rejected: (n, T) -> (loss, chosen_rewards, rejected_rewards)"""
