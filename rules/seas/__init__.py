"""Lohwand's Perilous Seas: voyages and fleet losses, on d10s marked 0 to 9."""
