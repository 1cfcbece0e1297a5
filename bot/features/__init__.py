"""One package for each thing that every game has. None imports another."""
