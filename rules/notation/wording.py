"""A roll in words: each die, those dropped, and what was counted or compared."""

import re
from dataclasses import replace

from rules.errors import listing
from rules.language import marked, term, tr, tr_n
from rules.notation.expression import (
    Amount,
    Brackets,
    Chain,
    Comparison,
    Node,
    Noted,
    Number,
    Pool,
    Set,
    Signed,
    Stat,
)
from rules.notation.rolling import Face, Result
from rules.numbers import mixed, written

_SIGNS = {"-": "−", "*": "×", "==": "=", "!=": "≠", "<=": "≤", ">=": "≥"}
_TARGETS = {
    ">=": marked("{number} or more"),
    "<=": marked("{number} or less"),
    ">": marked("more than {number}"),
    "<": marked("less than {number}"),
    "==": marked("exactly {number}"),
    "!=": marked("anything but {number}"),
}


def amount(value: Amount) -> str:
    """A value, with any fraction."""
    return written(value) if isinstance(value, int) else mixed(value)


def wanted(sign: str, number: object) -> str:
    """`15 or more`."""
    return tr(_TARGETS[sign], number=number)


def typed(node: Node) -> str:
    """An expression as it could be typed."""
    return re.sub(r'"([^"]*)"', lambda found: term(found[1]), str(node))


def working(result: Result) -> str:
    """`4d6kh3 (1 dropped, 6, 5, 3) + Strength 2`."""
    node, parts = result.node, list(map(working, result.parts))
    match node:
        case Number():
            text = node.typed
        case Stat():
            text = f"{term(node.name)} {amount(result.value)}"
        case Pool():
            faces = ", ".join(map(_face, result.dice))
            uncounted = replace(node, counting=None) if node.counting else node
            text = f"{parts[0]}{uncounted.suffix} ({faces})"
        case Brackets():
            text = f"({parts[0]})"
        case Set():
            text = f"({', '.join(parts)}){''.join(map(str, node.steps))}"
        case Signed():
            text = _SIGNS.get(node.sign, node.sign) + parts[0]
        case Noted():
            text = f"{parts[0]} {node.note}"
        case Chain() | Comparison():
            signs = node.signs if isinstance(node, Chain) else (node.sign,)
            text = parts[0] + "".join(
                f" {_SIGNS.get(sign, sign)} {part}"
                for sign, part in zip(signs, parts[1:], strict=True)
            )
    return text if result.kept else tr("{dice} dropped", dice=text)


def remarks(result: Result) -> list[str]:
    """What was counted and what was compared, and the stats that counted 0."""
    every, found = result.walk(), []
    for part in every:
        if isinstance(part.node, Pool) and (pick := part.node.counting):
            shows = wanted(pick.how, pick.number)
            found.append(
                tr_n("{n} die shows {wanted}", "{n} dice show {wanted}", part.total, wanted=shows)
            )
        elif isinstance(part.node, Comparison):
            left, right = amount(part.parts[0].value), amount(part.parts[1].value)
            found.append(
                tr(
                    "a total of {total}, needing {wanted}",
                    total=left,
                    wanted=wanted(part.node.sign, right),
                )
            )
    lacked = dict.fromkeys(
        term(part.node.name) for part in every if isinstance(part.node, Stat) and part.absent
    )
    if lacked:
        found.append(tr("no {stats} on the sheet, counts 0", stats=listing(list(lacked), "or")))
    return found


def natural(result: Result, *, check: bool = False) -> int | None:
    """A 1 or the top face, if the die that matters shows one: the largest that stands alone.

    It is told of a d20, and of the die of a `check`, as any comparison is.
    """
    pools = [(part.node.die.sides, part) for part in result.walk() if isinstance(part.node, Pool)]
    largest = max((sides for sides, _ in pools), default=0)
    if largest != 20 and not check and result.succeeded is None:
        return None
    shown = []
    for sides, pool in pools:
        kept = [face for face in pool.dice if face.kept]
        if sides == largest and pool.kept and len(kept) == 1:
            shown.append(kept[0].rolled[-1])
    return shown[0] if largest > 3 and len(shown) == 1 and shown[0] in {1, largest} else None


def _face(face: Face) -> str:
    shown = (*face.rolled, face.value) if face.value != face.rolled[-1] else face.rolled
    text = "→".join(map(written, shown))
    if face.exploded:
        text += "!"
    return text if face.kept else tr("{dice} dropped", dice=text)
