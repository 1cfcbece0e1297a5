"""What can be done to a campaign and its things, short of playing an action."""
