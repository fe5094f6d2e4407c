"""Other judges' APIs, as mappings onto executions. docs/reference/compatibility.md has the differences."""
