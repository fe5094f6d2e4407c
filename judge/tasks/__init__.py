"""How a case is run. `task.py` says what a task type provides, and each type is a module beside it."""
