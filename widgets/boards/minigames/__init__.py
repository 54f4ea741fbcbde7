"""The boards of the classroom lessons: large, bare, and readable from the back of a room."""
