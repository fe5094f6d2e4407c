"""Hints on runtime errors that several languages share.

Like every hint, these are fixed texts. All that a hidden case can reveal is which one was chosen.
"""

from judge.model.messages import msg

END_OF_INPUT = msg(
    "hint_end_of_input",
    "Your program reads past the end of the input. Check how many lines it reads against the input format.",
)
CONFINED = msg(
    "hint_confined",
    "Programs here cannot start processes, use the network, or read or write files. "
    "Read standard input and write standard output; threads are fine.",
)
DIVIDED_BY_ZERO = msg(
    "hint_divided_by_zero", "Your program divides an integer by zero, or takes a remainder by zero."
)
