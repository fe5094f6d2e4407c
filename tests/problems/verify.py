"""Verifies built-in problems, and records those that pass: python -m tests.problems.verify [SLUG...]

One that needs a language which this host lacks keeps its record, and is a failure only if it was named.
"""

import sys
import tempfile
from pathlib import Path

from judge.languages import available_runtimes
from judge.model.blobs import FolderStore
from judge.model.problem import ProblemError
from judge.scheduling.scheduler import open_scheduler
from tests.problems.checks import check_fully, missing_languages
from tests.problems.packages import PACKAGES, QUIZZES, RECORD, SOLUTIONS, fingerprint
from tests.problems.quizzes import check_quiz


def verify_and_record(scheduler, slug, may_skip):
    record, before = PACKAGES[slug] / RECORD, fingerprint(PACKAGES[slug], SOLUTIONS / slug)
    print(slug, flush=True)
    try:
        with tempfile.TemporaryDirectory() as folder:
            store = FolderStore(Path(folder))
            if missing := missing_languages(scheduler, slug, store):
                print(f"  not verified, as this host lacks {missing}")
                return may_skip
            record.unlink(missing_ok=True)
            for line in check_fully(scheduler, slug, store):
                print(f"  {line}", flush=True)
    except (AssertionError, ProblemError) as error:
        print(f"  FAILED: {error}")
        return False
    record.write_text(before)
    print("  verified")
    return True


def verify_quiz(slug):
    print(slug, flush=True)
    try:
        with tempfile.TemporaryDirectory() as folder:
            check_quiz(slug, FolderStore(Path(folder)))
    except (AssertionError, ProblemError) as error:
        print(f"  FAILED: {error}")
        return False
    print("  verified")
    return True


def main(slugs):
    if unknown := [slug for slug in slugs if slug not in PACKAGES | QUIZZES]:
        return f"No such built-in problem: {', '.join(unknown)}"
    with open_scheduler(available_runtimes(), slots=2) as scheduler:
        failed = [
            slug
            for slug in slugs or PACKAGES | QUIZZES
            if not (verify_quiz(slug) if slug in QUIZZES else verify_and_record(scheduler, slug, not slugs))
        ]
    return f"Failed: {', '.join(failed)}" if failed else None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
