"""Playing many games: the plan, one game, and the processes that share the work."""
