"""The life of a card, written once, and a package for each game's kinds of action."""
