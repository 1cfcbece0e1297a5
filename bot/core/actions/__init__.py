"""The life of an action, from its opening to its undoing, whatever its kind."""
