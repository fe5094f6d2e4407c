"""Draws the inputs. `emberjudge problem build` runs this, and gets their answers from the reference."""

from emberkit import Cases, Real, arguments


def case(rng, n, m, d, places=2):
    value = Real(-5, 5, places)
    return arguments(value.array(rng, m, d), value.array(rng, n, d), value.array(rng, n, m))


with Cases() as cases:
    for sizes in ((1, 1, 1), (3, 3, 3), (2, 5, 3), (8, 4, 6)):
        cases.hidden("random", case, *sizes)
    # The pool is public: a learner whose program fails on one of these small inputs may see it.
    cases.pool(5, case, 2, 2, 2, places=1)
