"""Problems as the service keeps them: immutable versions, with their data stored once by content."""
