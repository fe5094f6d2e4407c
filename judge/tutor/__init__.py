"""Tells a learner what went wrong: hints, named mistakes, counterexamples and runs on their own input."""
