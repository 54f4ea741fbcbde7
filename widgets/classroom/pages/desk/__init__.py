"""The teacher's desk: its main page, and its pages for progress and for data."""
