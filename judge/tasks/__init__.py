"""How a case is run. Each task type is a module here."""
