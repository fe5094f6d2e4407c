"""The emberjudge service and its command line."""
