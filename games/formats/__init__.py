"""A game as a file: saves and transcripts. See docs/files.md."""
