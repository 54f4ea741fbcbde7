"""The boards of the three minigames. They are large and simple, to be read from the back of a room."""
