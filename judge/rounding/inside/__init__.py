"""Code that runs in the sandbox, and imports nothing of the judge."""
