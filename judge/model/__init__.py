"""The values that the rest of the judge passes around: problems, results and messages."""
