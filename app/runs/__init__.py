"""Programs that are run for an answer now, and not stored."""
