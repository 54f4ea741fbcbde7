"""What a table can do, one thing to a file. widgets/table/feature.py says what a feature is."""
