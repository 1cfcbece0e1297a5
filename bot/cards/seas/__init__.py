"""How voyages, fleets and routes are told."""
