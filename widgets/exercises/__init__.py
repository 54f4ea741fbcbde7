"""The teaching kit's widgets. They work for any game that has lessons as data."""
