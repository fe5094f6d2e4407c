"""Who may see and do what. Every read and every run of a problem asks `access_to`."""

from typing import NamedTuple

from app.accounts.schemas import User
from judge.model.problem import Reveal


class ProblemFacts(NamedTuple):
    """What decides access to one version of a problem."""

    listed: bool
    hidden: bool
    built_in: bool  # it ships with the release, so its hidden cases are public anyway


class Access(NamedTuple):
    may_open: bool  # read the statement, run and submit; one's own results stay readable without it
    has_allowance: bool  # submissions are rationed, since each tells something of the hidden cases
    sees_hidden_figures: bool  # each hidden case's time, memory and exception
    is_staff: bool

    def sees_solution(self, reveal: Reveal, has_solved: bool) -> bool:
        """Whether the editorial and the reference are shown."""
        return self.is_staff or reveal is Reveal.ALWAYS or (reveal is Reveal.SOLVED and has_solved)


def access_to(viewer: User | None, problem: ProblemFacts) -> Access:
    keeps_secrets = not (problem.built_in or (viewer is not None and viewer.is_trusted))
    is_staff = viewer is not None and viewer.is_admin
    return Access(
        may_open=(problem.listed and not problem.hidden) or is_staff,
        has_allowance=keeps_secrets,
        sees_hidden_figures=not keeps_secrets,
        is_staff=is_staff,
    )
