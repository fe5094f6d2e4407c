"""Runs an item's tests, sealed or in the source's process. `judge/executions/testing.py` drives it.

planner   compiles a text of tests, and reads from it what it needs
cases     runs it, finds its test functions and classes, and reports on each
records   what those two tell the server
pytest    the part of pytest that tests use
sealed    the two processes of sealed tests
link      how calls and values cross between them
kinds     the types that cross as data
handles   what stands for any other object, and what may be asked of it
"""
