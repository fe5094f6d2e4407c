"""Draws the inputs. `emberjudge problem build` runs this, and gets their answers from the reference."""

from emberkit import Cases, Real, arguments


def case(rng, n, limit, places=2):
    return arguments(Real(-limit, limit, places).array(rng, n), Real(0.1, 5, 1).draw(rng))


with Cases() as cases:
    cases.hidden("single", case, n=1, limit=5)
    cases.hidden("huge", arguments([1000, 999.5, -1000], 0.5))
    for n in (2, 10, 100):
        cases.hidden("random", case, n, limit=5)
    # The pool is public: a learner whose program fails on one of these small inputs may see it.
    cases.pool(5, case, n=2, limit=3, places=0)
    cases.pool(1, arguments([800, 799], 1))
