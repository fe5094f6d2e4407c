"""`make bench` runs the usual parts, `make bench ARGS=all` all, and `ARGS="peers load"` those named."""

import argparse
import importlib
import os
import platform

USUAL = (
    "throughput",
    "styles",
    "latency",
    "languages",
    "large",
    "functions",
    "executions",
    "evaluation",
    "features",
    "peers",
    "postgres",
    "abuse",
)
LONG = (
    "exams",
    "quizzes",
    "imports",
    "workbench",
    "similarity",
    "teaching",
    "memory",
    "million",
    "classes",
    "load",
    "leak",
)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"all, or any of: {', '.join(USUAL + LONG)}")
    parts = parser.parse_args().parts or USUAL
    parts = USUAL + LONG if "all" in parts else parts
    if unknown := set(parts).difference(USUAL, LONG):
        parser.error(f"there is no part {min(unknown)}")
    print(
        f"Python {platform.python_version()}, {len(os.sched_getaffinity(0))} CPUs, Linux {platform.release()}"
    )
    for part in parts:
        module = importlib.import_module(f"benchmarks.{part}")
        print(f"\n{part}: {module.__doc__}")
        module.run()


main()
