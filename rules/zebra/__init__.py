"""Zebra Island: a pirate game on one d20, rolled low."""
