"""The files that a table reads and writes: autosaves, and the folder of saves."""
