"""`muster demo`: the real bot on simcord, an offline Discord, shown in the local browser."""
