"""Measurements of speed, strength and soundness. docs/measurements.md has their results."""
