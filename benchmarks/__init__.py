"""Muster against the smallest bot that could do its job. docs/performance.md has the method."""
