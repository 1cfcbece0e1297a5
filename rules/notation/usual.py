"""Most rolls are the usual dice and numbers added up, such as 2d6+3.

Those have one reading, whoever types them, so they need neither the grammar nor any question.
"""

import re

from rules.dice import Die
from rules.notation.expression import Chain, Node, Number, Pool

_TERM = r"(?:[0-9]{0,3}d(?:4|6|8|10|12|20|100)|[0-9]{1,9})"
_SUM = re.compile(rf"{_TERM}(?: ?[-+] ?{_TERM}){{0,9}}")
_SIGN = re.compile(r" ?([-+]) ?")


def is_sum(text: str) -> bool:
    """Whether a text is nothing but such a sum."""
    return bool(_SUM.fullmatch(text))


def read_sum(text: str) -> Node:
    """Such a sum, as the grammar would build it."""
    pieces = _SIGN.split(text)
    terms, signs = tuple(map(_term, pieces[::2])), tuple(pieces[1::2])
    return Chain(terms, signs) if signs else terms[0]


def _term(text: str) -> Node:
    count, is_dice, sides = text.partition("d")
    return Pool.of(int(count or 1), Die(int(sides))) if is_dice else Number(text)
