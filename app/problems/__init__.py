"""Problems as the service keeps them: immutable versions, with their data stored once by content."""

SLUG_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$"
