"""Muster, the Discord bot. docs/architecture.md is the map."""
