# The package's mistakes, written again by a model from their descriptions alone.
- name: ties_earn_nothing
  base: &base ../../../../problems/roc-auc/submissions/accepted/independent.py
  replace:
    " + 0.5 * equal.sum()": ""
- name: ties_earn_one
  base: *base
  replace:
    "0.5 * equal": "equal"
- name: ties_by_input_order
  base: *base
  replace:
    "below.sum() + 0.5 * equal.sum()": "np.cumsum(1 - ranked)[ranked == 1].sum()"
    "    points =": "    ranked = y[np.argsort(scores, kind='stable')]\n    points ="
- name: reversed_order
  base: *base
  replace:
    "    y = np": "    scores = -scores\n    y = np"
- name: one_class
  base: *base
  replace:
    "    if len(positives) == 0 or len(negatives) == 0:\n        return None\n": ""
- name: thresholded_scores
  base: *base
  replace:
    "    y = np": "    scores = np.where(scores >= 0.5, 1, 0)\n    y = np"
