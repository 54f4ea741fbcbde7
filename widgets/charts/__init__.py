"""Live bokeh charts of a game. The figures are sent once; after that, only their data."""
