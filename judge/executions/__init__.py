"""Runs programs that belong to no problem, each with its own limits and its own cases or tests."""
