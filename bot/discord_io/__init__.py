"""Talking to Discord: events in, and messages out."""
