"""Statistics that know nothing of games."""
