"""What every game shares: the rules protocol, the move tree, chance, editions, rulebooks and saves."""
