"""Bots for a game that has no judge. They learn it by playing against themselves. See docs/analysts/bots.md."""
