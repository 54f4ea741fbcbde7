"""`tabletop-lab export`: a notebook, a saved game or exercises as one HTML file. See docs/teachers/handouts.md."""
