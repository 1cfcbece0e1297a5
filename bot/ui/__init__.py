"""Talking to Discord: taking its events in, and sending replies and cards out."""
