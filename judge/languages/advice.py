"""Hints that several languages share.

Like every hint on a run, these are fixed texts. All that a hidden case can reveal is which one was chosen.
"""

from judge.model.messages import msg

END_OF_INPUT = msg(
    "hint_end_of_input",
    "Your program reads past the end of the input. Check how many lines it reads against the input format.",
)
CONFINED = msg(
    "hint_confined",
    "Programs here cannot start processes, use the network, or reach files outside their working folder. "
    "Threads are fine.",
)
NO_SUCH_FILE = msg(
    "hint_no_such_file",
    "Your program opens a file that does not exist. Unless the problem names files, "
    "read standard input and write standard output.",
)
DIVIDED_BY_ZERO = msg(
    "hint_divided_by_zero", "Your program divides an integer by zero, or takes a remainder by zero."
)
FULL_WIDTH = msg(
    "hint_full_width",
    "The code has a full-width space or punctuation mark, or another character that only looks like the "
    "plain one. Type the line that is named again, with the input method set to English.",
)
OUT_OF_BOUNDS = msg(
    "hint_out_of_bounds",
    "An index lies outside its array, slice or string. Check the sizes against the largest input, "
    "and the ends of your loops.",
)
NO_SUCH_LIBRARY = msg(
    "hint_no_such_library",
    "Your program imports something that this judge does not have. Check its spelling, "
    "or use the language's standard library.",
)
