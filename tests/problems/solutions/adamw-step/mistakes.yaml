# The package's mistakes, written again by a model from their descriptions alone.
- name: decay_in_gradient
  base: &base ../../../../problems/adamw-step/submissions/accepted/independent.py
  replace:
    "b1, b2 = betas": "b1, b2 = betas\n    grad = grad + weight_decay * param"
    " - lr * weight_decay * param": ""
- name: no_bias_correction
  base: *base
  replace:
    " / (1 - b1**step)": ""
    " / (1 - b2**step)": ""
- name: step_plus_one
  base: *base
  replace:
    "b1, b2 = betas": "b1, b2 = betas\n    step += 1"
- name: misplaced_eps
  base: *base
  replace:
    "np.sqrt(v_hat) + eps": "np.sqrt(v_hat + eps)"
- name: misplaced_eps
  base: *base
  replace:
    "m_hat / (np.sqrt(v_hat) + eps)": "np.sqrt(1 - b2**step) * m_hat / (np.sqrt(second) + eps)"
- name: decay_without_lr
  base: *base
  replace:
    "lr * weight_decay": "weight_decay"
- name: decay_after_update
  base: *base
  replace:
    "param - lr * weight_decay * param - lr * update": "(param - lr * update) * (1 - lr * weight_decay)"
- name: returns_corrected_moments
  base: *base
  replace:
    "moved, first, second": "moved, m_hat, v_hat"
