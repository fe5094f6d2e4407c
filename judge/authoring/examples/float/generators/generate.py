"""Draws the inputs. `emberjudge problem build` runs this, and gets their answers from the reference."""

from emberkit import Cases, Real, lines


def case(rng, n, limit, places=4):
    return lines(n, Real(-limit, limit, places).array(rng, n))


with Cases() as cases:
    cases.hidden("single", case, n=1, limit=100)
    cases.hidden("equal", "3\n2.5 2.5 2.5\n")
    cases.hidden("close", case, n=5, limit=0.01)
    for n in (2, 10, 50, 200):
        cases.hidden("random", case, n, limit=100)
    # The pool is public: a learner whose program fails on one of these small inputs may see it.
    for n in (1, 2, 3):
        cases.pool(3, case, n, limit=9, places=0)
        cases.pool(2, case, n, limit=0.01, places=3)
