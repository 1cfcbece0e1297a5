"""YiffieMon Synergy: assisting and QA, on a d100 rolled low."""
