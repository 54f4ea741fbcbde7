"""Resource Hog, with a file for each section of its rules."""
