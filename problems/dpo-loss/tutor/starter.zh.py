def dpo_loss(policy_chosen, policy_rejected, ref_chosen, ref_rejected, chosen_mask, rejected_mask, beta):
    """chosen 的数组: (n, S)，rejected 的数组: (n, T) -> (loss, chosen_rewards, rejected_rewards)"""
