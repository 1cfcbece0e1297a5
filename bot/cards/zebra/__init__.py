"""How Zebra Island's actions are told."""
