"""The games that Muster plays, as a library.

Nothing here keeps state or touches Discord, a database, a clock or a global random generator.
Functions take frozen values and a `rules.dice.Dice`, and return frozen values that hold every die
and every step of each sum. Bad input raises `rules.errors.Refusal`.
"""
