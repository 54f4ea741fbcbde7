"""Lessons as data: exercises, predictions, worked examples and tours. docs/teaching.md gives their formats."""
