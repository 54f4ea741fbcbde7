"""For each game: a view in, SVG out, and what each click means."""
