"""One package for each game. None imports another."""
