"""Puts the features together into a server or a worker."""
