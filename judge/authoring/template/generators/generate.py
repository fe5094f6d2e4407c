"""Makes the inputs. `emberjudge problem build` runs this, and gets their answers from the reference.

Print one line of JSON for each input. A name like secret/01-single makes a hidden case. The name pool makes
a small public input, which may be shown to a learner whose program fails on it.
"""

import json
import random
import sys

rng = random.Random(int(sys.argv[1]))  # the same seed gives the same cases


def emit(name: str, count: int, low: int, high: int) -> None:
    numbers = " ".join(str(rng.randint(low, high)) for _ in range(count))
    print(json.dumps({"name": name, "input": f"{count}\n{numbers}\n"}))


emit("secret/01-single", 1, 1, 10**9)
emit("secret/02-negative", 10, -(10**9), -1)
emit("secret/03-equal", 20, 5, 5)
emit("secret/04-longest", 1000, -99, 99)

rng.seed("pool")  # the pool is public, so it must tell nothing about a secret seed
for count in (1, 2, 3, 4):
    emit("pool", count, -9, 9)
    emit("pool", count, -9, -1)
