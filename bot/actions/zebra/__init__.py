"""Zebra Island's kinds of action."""
