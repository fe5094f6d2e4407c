"""The judging library: arguments in, values out. It knows nothing of HTTP, SQL or settings."""
