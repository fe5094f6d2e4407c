# The package's mistakes, written again by a model from their descriptions alone.
- name: ranked_by_total
  base: &base ../../../../problems/beam-search/submissions/accepted/independent.py
  replace:
    " / len(o[1])": ""
- name: length_without_end
  base: *base
  replace:
    "len(o[1])": "max(1, len(o[1]) - o[1].count(0))"
- name: unfinished_dropped
  base: *base
  replace:
    "done += alive\n": ""
- name: unfinished_dropped
  base: *base
  replace:
    "done += alive": "done = done or alive"
- name: beam_narrows
  base: *base
  replace:
    "options[:B]": "options[: B - len(done)]"
- name: places_refilled
  base: *base
  replace:
    "[o for o in best if o[1][-1] != 0]": "[o for o in options if o[1][-1] != 0][:B]"
- name: every_ending_collected
  base: *base
  replace:
    "best if o[1][-1] == 0": "options if o[1][-1] == 0"
- name: ties_to_larger
  base: *base
  replace:
    "options.sort(key=lambda o: (-o[0], o[1]))": "options.sort(reverse=True)"
    "(-o[0] / len(o[1]), o[1]))": "(o[0] / len(o[1]), o[1]), reverse=True)"
