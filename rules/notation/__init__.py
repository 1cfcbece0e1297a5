"""Dice notation for any game, such as `4d6kh3` or `1d20 + Perception >= 15`.

`readings.settled` asks about whatever was typed that has two readings, `parsing.parse` reads the
text into an `expression`, `rolling.roll` evaluates that with the dice that it is given, and
`wording` tells the result. `odds` gives the chance of each total.
"""
