"""What every game and feature stands on. It knows no game, and nothing of Discord."""
