"""The debriefs of the three minigames: questions that are answered from a class's own games."""
