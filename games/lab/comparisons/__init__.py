"""`lab.compare` and its answers."""
