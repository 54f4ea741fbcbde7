"""A game as a file: saves and transcripts. See docs/analysts/files.md."""
