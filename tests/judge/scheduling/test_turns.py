from collections import Counter

from judge.scheduling.turns import Claimant, Turns


def asking(turns, name, background=False):
    job = Claimant()
    turns.join(job, name, background)
    turns.ask(job)
    return job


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


def test_slow_job_goes_behind_its_own_owners_fresh_one():
    turns = Turns()
    slow, fresh = asking(turns, "learner"), asking(turns, "learner")
    turns.send_to_background(slow)
    assert [turns.take().job for _ in range(3)] == [fresh] * 3
    turns.stop_asking(fresh)
    assert turns.take().job is slow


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
