from collections import Counter

import pytest

from judge.scheduling.turns import Claimant, Turns


def asking(turns, name, background=False):
    workflow = Claimant()
    turns.join(workflow, name, background)
    turns.ask(workflow)
    return workflow


def take(turns, steps, seconds):
    names = []
    for _ in range(steps):
        turn = turns.take()
        turns.give_back(turn, seconds)
        names.append(turn.owner.name)
    return names


def test_background_gets_a_tenth_of_a_judge_that_is_never_idle():
    turns = Turns()
    asking(turns, "busy"), asking(turns, "rejudge", background=True)
    names = take(turns, 1100, 0.25)
    assert set(names[:20]) == {"busy"}
    assert 95 <= Counter(names)["rejudge"] <= 100


def test_slow_workflow_goes_behind_its_own_owners_fresh_one():
    turns = Turns()
    slow, fresh = asking(turns, "learner"), asking(turns, "learner")
    turns.send_to_background(slow)
    assert [turns.take().workflow for _ in range(3)] == [fresh] * 3
    turns.stop_asking(fresh)
    assert turns.take().workflow is slow


def test_second_slot_goes_to_an_owner_who_has_none():
    turns = Turns()
    asking(turns, "first"), asking(turns, "second")
    assert [turns.take().owner.name for _ in range(2)] == ["first", "second"]


def test_newcomer_gets_no_credit_for_the_time_before_it_came():
    turns = Turns()
    asking(turns, "old")
    take(turns, 100, 1)
    asking(turns, "new")
    assert Counter(take(turns, 10, 1))["old"] >= 4


@pytest.mark.parametrize("cases_before", [0, 7, 39, 100])
def test_quick_newcomer_waits_for_at_most_one_slow_case_of_each_owner(cases_before):
    turns = Turns()
    for name in range(40):
        asking(turns, name)
    take(turns, cases_before, 0.1)
    asking(turns, "newcomer")
    served = Counter()
    while served["newcomer"] < 40:
        turn = turns.take()
        turns.give_back(turn, 0.02 if turn.owner.name == "newcomer" else 0.1)
        served[turn.owner.name] += 1
    assert {served[name] for name in range(40)} <= {0, 1}


def test_stream_of_newcomers_does_not_starve_a_slow_program():
    turns, names = Turns(), []
    asking(turns, "slow")
    take(turns, 1, 0.5)
    for _ in range(200):
        visitor = asking(turns, "visitor")
        names += take(turns, 1, 0.09)
        turns.stop_asking(visitor)
        turns.leave(visitor)
    assert names.count("slow") >= 70


def test_newcomer_waits_for_at_most_one_turn_of_owners_who_are_behind():
    turns = Turns()
    asking(turns, "slow")
    batches = [asking(turns, name) for name in range(10)]
    for workflow in batches:  # their next submissions are still being loaded
        turns.stop_asking(workflow)
    take(turns, 10, 0.1)
    for workflow in batches:
        turns.ask(workflow)
    asking(turns, "new")
    ahead = take(turns, 2000, 0.01).index("new")
    assert 0 < ahead <= 10 * 11
