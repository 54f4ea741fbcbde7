"""A game as plain text, one turn a line, which can be typed in from a real table. See docs/analysts/files.md."""

from games.formats.transcripts.reading import from_transcript
from games.formats.transcripts.writing import to_transcript

__all__ = ["from_transcript", "to_transcript"]
