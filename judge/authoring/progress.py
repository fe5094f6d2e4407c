"""How verifying and building tell their caller how far they have come."""

from collections.abc import Callable

from judge.model.messages import Message

Progress = Callable[[Message, int], Callable[[], object]]
"""Told a step's name and its number of runs, returns what to call after each run."""


def no_progress(step: Message, runs: int) -> Callable[[], object]:
    """The Progress of a caller that shows none."""
    return lambda: None
