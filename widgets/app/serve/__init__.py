"""`tabletop-lab serve`: one web server for the live pages and for Voila."""
