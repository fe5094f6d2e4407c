"""Draws the inputs. `emberjudge problem build` runs this, and gets their answers from the reference."""

from emberkit import Cases, Int, lines


def case(rng, n, low, high):
    return lines(n, Int(low, high).array(rng, n))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 10**9)
    cases.hidden("negative", case, 10, -(10**9), -1)
    cases.hidden("equal", case, 20, 5, 5)
    cases.hidden("longest", case, 1000, -99, 99)
    # The pool is public: a learner whose program fails on one of these small inputs may see it.
    for n in (1, 2, 3, 4):
        cases.pool(1, case, n, -9, 9)
        cases.pool(1, case, n, -9, -1)
