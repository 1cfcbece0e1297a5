"""Dice as the pieces of text that they were read from, so that one piece can be written anew."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.notation.expression import Comparison, Node, walk

STEPS = frozenset({"KEEP", "DROP", "ALTER", "EXPLODE"})


class Piece(NamedTuple):
    """One terminal of the grammar, with any space before it. A name has its `node`."""

    kind: str
    start: int
    text: str
    node: Node | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class ComparedPool(NamedTuple):
    """Dice, a comparison, and a number that is on the die: `3d10>=6`."""

    pool: Sequence[Piece]
    sign: Piece
    number: Piece

    @property
    def counting(self) -> str:
        """The sign, written so that it can only count the dice."""
        return f"cs{self.sign.text.strip()}"


def respelt(dice: str, changes: Mapping[Piece, str]) -> str:
    """Dice with other text in the place of some pieces."""
    for piece in sorted(changes, key=lambda piece: -piece.start):
        dice = dice[: piece.start] + changes[piece] + dice[piece.end :]
    return dice


def pool_before(pieces: Sequence[Piece], place: int) -> Sequence[Piece]:
    """The pieces of the pool that ends just before a place, if one does."""
    start = place - 1
    while start >= 0 and pieces[start].kind in STEPS:
        start -= 1
    return pieces[start:place] if start >= 0 and pieces[start].kind in {"DICE", "DIE"} else ()


def compared_pools(pieces: Sequence[Piece]) -> list[ComparedPool]:
    """Each comparison that could be meant to count dice."""
    found = []
    for place, sign in enumerate(pieces[:-1]):
        if sign.kind == "COMPARE" and "!" not in sign.text and (pool := pool_before(pieces, place)):
            number = pieces[place + 1]
            if number.text.strip().isdecimal() and int(number.text) in _faces(pool[0].text):
                found.append(ComparedPool(pool, sign, number))
    return found


def is_chained(node: Node) -> bool:
    """Whether it compares the 1 or 0 of a comparison with no brackets, as `5 < d20 < 15` would."""
    return any(
        isinstance(part, Comparison) and isinstance(part.left, Comparison) for part in walk(node)
    )


def _faces(dice: str) -> range:
    sides = dice.strip().lower().lstrip("0123456789")[1:]
    return range(2) if sides == "f" else range(1, 101 if sides == "%" else int(sides) + 1)
