"""The rules in words, for looking up. All of it is generated from a game's rulebook and edition."""
