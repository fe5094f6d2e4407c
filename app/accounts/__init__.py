"""Users, classes, passwords and tokens."""
