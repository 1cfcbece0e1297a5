"""A game as a file: its stats, its one check and its rule for helping.

`reading.read` makes a `game.Game` of a file's text. `checks.check_of` gives one roller's check,
and `helping.team_of` that of a leader with helpers. Both are a `rules.check.Check`.
"""
