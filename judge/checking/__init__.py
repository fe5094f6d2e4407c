"""Decides whether an output is right, and what the verdicts of a submission's cases are worth."""
