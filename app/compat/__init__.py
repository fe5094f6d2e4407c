"""Other judges' APIs, as mappings onto executions. docs/backend.md says what each leaves out."""
