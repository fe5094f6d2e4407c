from emberkit import Input, Int, Real

LOG_PROB = Real(-100, 0, 4)
NAMES = (
    "policy_chosen",
    "policy_rejected",
    "ref_chosen",
    "ref_rejected",
    "chosen_mask",
    "rejected_mask",
    "beta",
)

with Input() as read:
    given = dict(zip(NAMES, read.arguments(*NAMES), strict=True))
    n = Int(1, 8)
    for side in ("chosen", "rejected"):
        policy, reference, mask = f"policy_{side}", f"ref_{side}", f"{side}_mask"
        n, length = read.check(policy, given[policy], LOG_PROB, n, Int(1, 16))
        read.check(reference, given[reference], LOG_PROB, n, length)
        read.check(mask, given[mask], Real(0, 1, 0), n, length)
        read.require(
            all(map(any, given[mask])), f"every row of {mask} needs a 1", f"{mask} 的每一行至少要有一个 1"
        )
    read.check("beta", given["beta"], Real(0.0001, 1, 4))
