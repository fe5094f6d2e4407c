"""Submissions: storing, listing and waiting for them, and what teachers read from them."""
