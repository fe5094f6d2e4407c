"""What the planner and the tests tell the server. Each record is a token and a line of fields, on stdout."""

PLANNER, SOURCE, TESTS, BOTH = "planner", "source", "tests", "both"  # the parts that a process can take

# The planner's first line for each text: these words, or FAULTY, and the length of what follows.
NEEDS_PROCESS, USES_SOURCE, FAULTY = "needs-process", "uses-source", "faulty"

FOUND = "found"  # the names of the cases that have not run yet
BEGAN = "began"  # a case's name, and the milliseconds since the run's first case began
# An outcome, whether the source has been used, the exception's nearest built-in type, and its lines in the
# source and in the tests.
ENDED = "ended"
FINISHED = "finished"  # the same, for the text as a whole
UNSUPPORTED = "unsupported"  # what the tests ask of pytest that we lack

PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"
EXITED = "exited"  # the source's process is gone, or asked to be
