"""Perilous Seas: its kinds of action, and the chart and fleets that they use."""
