"""`lab.balance` and its answer."""
