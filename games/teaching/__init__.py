"""Lessons as data: exercises, predictions, worked examples and tours.

docs/teachers/exercises.md gives their formats.
"""
