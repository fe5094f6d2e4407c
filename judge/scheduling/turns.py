"""Decides whose step runs next. The scheduler calls all of this under its lock.

An owner with nothing running goes first, then the one who has used the least time. A newcomer has a head
start for as long as its steps are quick, and a longer one until it has had a whole turn. It therefore waits
for at most one slow case or one turn of each owner, however much they have queued. One owner's workflows
share that owner's turns by time too, so a corrected program does not wait for an earlier loop.

Background workflows take turns among themselves when nothing else waits. So that they end on a judge that is
never idle, they are also owed a small share of the time.
"""

import itertools
from collections.abc import Hashable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

# Those within one turn of each other go in order of arrival, so that short ones finish one after another.
_TURN_S = 0.1
_FIRST_HEAD_START_S, _HEAD_START_S = 2.5, 1.0
_BACKGROUND_SHARE = 0.1
_LEAST_OWED_S = 0.5

_arrivals = itertools.count()


@dataclass(eq=False)
class Owner:
    name: Hashable
    is_background: bool
    used_s: float
    arrival: int = field(default_factory=_arrivals.__next__)
    head_start_s: float = _FIRST_HEAD_START_S
    had_s: float = 0.0  # since it arrived
    workflows: int = 0
    running: int = 0
    asking: set[Any] = field(default_factory=set)  # its workflows that have steps to start

    def rank(self) -> tuple[bool, float, int]:
        return self.running > 0, (self.used_s - self.head_start_s) // _TURN_S, self.arrival


class Claimant:
    """What `Turns` notes on each workflow."""

    owner: Owner
    used_s: float
    rank: tuple[float, int]  # kept, since every step compares all its owner's workflows


Workflow = TypeVar("Workflow", bound=Claimant)


class Turn(NamedTuple, Generic[Workflow]):
    workflow: Workflow
    owner: Owner  # whom it is charged to, even if the workflow goes to the background meanwhile
    is_owed: bool  # taken from the background's own share

    def may_yield(self, slots_held: int) -> bool:
        """Whether a newcomer may have this turn's slot, given how many its owner holds."""
        return not self.is_owed and (self.workflow.owner.is_background or slots_held > 1)


@dataclass
class _Tier:
    owners: dict[Hashable, Owner] = field(default_factory=dict)
    asking: set[Owner] = field(default_factory=set)
    clock_s: float = 0.0  # what an owner who had always been here would have used; a newcomer starts from it


class Turns(Generic[Workflow]):
    def __init__(self) -> None:
        self._foreground, self._background = _Tier(), _Tier()
        self._owed_s = 0.0
        self._is_paying = False

    def join(self, workflow: Workflow, name: Hashable, background: bool) -> None:
        tier = self._background if background else self._foreground
        if name not in tier.owners:
            tier.owners[name] = Owner(name, background, tier.clock_s)
        workflow.owner, workflow.used_s, workflow.rank = tier.owners[name], 0.0, (0.0, next(_arrivals))
        workflow.owner.workflows += 1

    def leave(self, workflow: Workflow) -> None:
        workflow.owner.workflows -= 1
        if not workflow.owner.workflows:
            del self._tier(workflow).owners[workflow.owner.name]

    def ask(self, workflow: Workflow) -> None:
        workflow.owner.asking.add(workflow)
        self._tier(workflow).asking.add(workflow.owner)

    def stop_asking(self, workflow: Workflow) -> None:
        workflow.owner.asking.discard(workflow)
        if not workflow.owner.asking:
            self._tier(workflow).asking.discard(workflow.owner)

    def waiting(self) -> list[Workflow]:
        return [
            workflow
            for owner in self._foreground.asking | self._background.asking
            for workflow in owner.asking
        ]

    def send_to_background(self, workflow: Workflow) -> None:
        if workflow.owner.is_background:
            return
        was_asking = workflow in workflow.owner.asking
        self.stop_asking(workflow)
        self.leave(workflow)
        self.join(workflow, workflow.owner.name, background=True)
        if was_asking:
            self.ask(workflow)

    def take(self) -> Turn[Workflow] | None:
        is_owed = self._owed_s > _LEAST_OWED_S and not self._is_paying and bool(self._background.asking)
        tier = self._background if is_owed or not self._foreground.asking else self._foreground
        if not tier.asking:
            return None
        owner = min(tier.asking, key=Owner.rank)
        owner.running += 1
        tier.clock_s = max(tier.clock_s, owner.used_s - owner.head_start_s)
        self._is_paying |= is_owed
        return Turn(min(owner.asking, key=attrgetter("rank")), owner, is_owed)

    def give_back(self, turn: Turn[Workflow], elapsed_s: float) -> None:
        workflow, owner, is_owed = turn
        owner.running -= 1
        owner.used_s += elapsed_s
        owner.had_s += elapsed_s
        if owner.had_s >= _TURN_S:
            owner.head_start_s = 0.0 if elapsed_s >= _TURN_S else min(owner.head_start_s, _HEAD_START_S)
        tier = self._background if owner.is_background else self._foreground
        tier.clock_s += elapsed_s / max(1, len(tier.owners))
        workflow.used_s += elapsed_s
        workflow.rank = workflow.used_s // _TURN_S, workflow.rank[1]
        if is_owed:
            self._owed_s, self._is_paying = self._owed_s - elapsed_s, False
        elif not self._background.owners:
            self._owed_s = 0.0
        elif not owner.is_background:
            self._owed_s += elapsed_s * _BACKGROUND_SHARE

    def _tier(self, workflow: Workflow) -> _Tier:
        return self._background if workflow.owner.is_background else self._foreground
