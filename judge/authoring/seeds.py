"""Keeps the seed that a package was built from.

It lies among the generator's files, so it goes wherever the hidden cases go, a push and a pull included, and
nowhere else.
"""

from pathlib import Path

from judge.model.messages import msg
from judge.model.problem import ProblemError

SEED = "generators/seed.txt"


def kept_seed(folder: Path) -> int:
    """The seed of the last build, or 0."""
    try:
        return int((folder / SEED).read_bytes())
    except FileNotFoundError:
        return 0
    except ValueError:
        raise ProblemError(msg("seed_invalid", "{file}: must hold one integer", file=SEED)) from None


def keep_seed(folder: Path, seed: int) -> None:
    path = folder / SEED
    path.unlink(missing_ok=True)
    if seed:
        path.touch(0o600)
        path.write_text(f"{seed}\n", newline="\n")
