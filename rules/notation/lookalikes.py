"""Dice that we can read, but that another bot or game writes for something else.

Each function takes the dice as they were scanned, and gives them as they were meant.
"""

import re
from collections.abc import Iterator, Sequence

from rules.errors import Refusal, quote
from rules.language import tr
from rules.notation import wording
from rules.notation.expression import (
    FATE,
    Brackets,
    Node,
    Pool,
    pools,
    rolled_side,
    stats_in,
    terms,
)
from rules.notation.parsing import Scan, restored
from rules.notation.pieces import (
    STEPS,
    ComparedPool,
    Piece,
    compared_pools,
    is_chained,
    pool_before,
    respelt,
)
from rules.notation.roller import Roller

_DIGITS = re.compile(r"(?i)\s*(\d*)[dwк](66|666|44|88)")


def _digits(scan: Scan, roller: Roller) -> str:
    """`d66` is two d6, as tens and units. Only some games mean the like by `d666` or `d88`."""
    changes = {}
    for place, piece in enumerate(scan.pieces):
        if piece.kind not in {"DICE", "DIE"} or not (found := _DIGITS.fullmatch(piece.text)):
            continue
        die, places = f"{found[1] or 1}d{found[2][0]}", len(found[2])
        digits = "+".join([*(f"{die}*{10**power}" for power in range(places - 1, 0, -1)), die])
        plain = piece.kind == "DICE" and not _has_steps(scan.pieces, place)
        readings = {digits: digits} if plain else {}
        if not (plain and found[2] == "66"):
            readings[piece.text] = tr("A die of {sides} faces", sides=found[2])
            if roller.which(piece.text, readings) == piece.text:
                continue
        changes[piece] = f"({digits})" if scan.pieces[1:] else digits
    return respelt(scan.dice, changes)


def _leading_sign(scan: Scan, roller: Roller) -> str:
    """Some bots write advantage as `+d20` or `+2d20`, and disadvantage with a minus."""
    if roller.amount or [piece.kind for piece in scan.pieces[:2]] != ["ADD", "DICE"]:
        return scan.dice
    sign, dice = scan.pieces[:2]
    found = re.fullmatch(r"(?i)\s*(?:2(?=d20$))?[dwк](\d+|%)", dice.text)
    if not found or _has_steps(scan.pieces, 1):
        return scan.dice
    ends = "h" if sign.text.strip() == "+" else "l"
    # Percentile dice are mostly rolled under, so either die may be the better.
    if found[1] in {"%", "100"}:
        ends = "hl"
    twice = [respelt(scan.dice, {sign: "", dice: f"2d{found[1]}k{end}1"}) for end in ends]
    once = scan.dice.lstrip("+ ")
    return roller.which(scan.dice, {reading: reading for reading in (*twice, once)})


def _critical_range(scan: Scan, roller: Roller) -> str:
    """After one die, `cs>19` only marks a critical success in some bots."""
    changes = {}
    for place, piece in enumerate(scan.pieces):
        marks = piece.kind == "COUNT" and "cs" in piece.text.lower()
        if marks and (pool := pool_before(scan.pieces, place)) and _pool(pool).kept == 1:
            readings = {
                "total": respelt(scan.dice, {piece: ""}),
                "count": tr("Count the die as 1 or 0"),
            }
            if roller.which(scan.dice, readings) == "total":
                changes[piece] = ""
    return respelt(scan.dice, changes)


def _explodes_on(scan: Scan, roller: Roller) -> str:
    """In some bots `3d6!=6` explodes on a 6."""
    changes = {}
    for place, piece in enumerate(scan.pieces[:-1]):
        on_a_pool = piece.text == "!=" and pool_before(scan.pieces, place)
        if on_a_pool and (number := scan.pieces[place + 1].text).isdecimal():
            readings = {
                "explode": tr("Explode on {number}", number=number),
                "compare": wording.wanted("!=", number),
            }
            if roller.which(scan.dice, readings) == "explode":
                changes[piece] = "!"
    return respelt(scan.dice, changes)


def _count_or_total(scan: Scan, roller: Roller) -> str:
    """A comparison with a number that is on the die may count the dice, or be for their total."""
    if scan.adds_counts:
        return scan.dice
    changes: dict[Piece, str] = {}
    for compared in compared_pools(scan.pieces):
        pool = _pool(compared.pool)
        if (pool.kept or 0) < 2:
            continue
        counting = {compared.sign: compared.counting}
        totalling = {}
        if _stands_alone(compared, scan.pieces):
            # Nobody means the total of a larger pool by so small a number, nor counts Fate dice.
            if roller.amount or (pool.kept != 2 and pool.die != FATE):
                if scan.pieces[-1].kind == "NOTE":
                    changes |= counting
                continue
            first, sign = compared.pool[0], compared.sign
            totalling = {first: f"({first.text.strip()}", sign: f"){sign.text}"}
        elif _is_counted(compared, scan.pieces):
            continue
        wanted = wording.wanted(_sign(compared), int(compared.number.text))
        readings = {
            "total": tr("Compare the total"),
            "count": tr("Count the dice that show {wanted}", wanted=wanted),
        }
        changes |= counting if roller.which(scan.dice, readings) == "count" else totalling
    return respelt(scan.dice, changes)


def _nonsense(scan: Scan, roller: Roller) -> str:
    """Refuse what has a total only by accident."""
    kinds = [piece.kind for piece in scan.pieces]
    if kinds.count("COMPARE") > 1 and is_chained(scan.roll.node):
        raise Refusal(
            tr(
                "{dice} compares twice. Type one comparison, or put each in brackets.",
                dice=quote(scan.dice),
            )
        )
    if drops_all(scan):
        raise Refusal(
            tr(
                "{dice} drops every die. To add dice, put + between them.",
                dice=quote(scan.dice),
            )
        )
    return scan.dice


LOOKALIKES = (_nonsense, _digits, _leading_sign, _critical_range, _explodes_on, _count_or_total)


def drops_all(scan: Scan) -> bool:
    """Whether it has the like of `1d20d6`, which is read as dropping six dice."""
    for place, piece in enumerate(scan.pieces):
        like_a_die = piece.kind == "DROP" and re.fullmatch(r"(?i)d\d+", piece.text)
        pool = pool_before(scan.pieces, place + 1) if like_a_die else ()
        if pool and pool[0].kind == "DICE" and (_pool(pool).kept or 0) < 1:
            return True
    return False


def is_on_check(scan: Scan, roller: Roller) -> bool:
    """Whether `Perception + 1d4` is a check with a die on top, or only the stat and that die."""
    rolled = rolled_side(scan.roll.node)
    if roller.amount or scan.roll.on_check or len(scan.pieces) < 2 or not pools(rolled):
        return False
    first = next(term for term in _typed_terms(rolled, scan) if pools(term) or stats_in(term))
    if pools(first) or roller.rolls_check_dice(rolled):
        return False
    if roller.call:
        return True
    check = scan.dice if roller.own_check else f"{roller.check_dice()[0]} + {scan.dice}"
    readings = {
        "check": tr("A check: {dice}", dice=check),
        "only": tr("Only {dice}", dice=scan.dice),
    }
    return roller.which(scan.dice, readings) == "check"


def _typed_terms(node: Node, scan: Scan) -> Iterator[Node]:
    """Its terms, within brackets too. A macro is one term, since its meaning is settled."""
    for _, term in terms(node):
        if isinstance(term, Brackets) and not any(term == piece.node for piece in scan.pieces):
            yield from _typed_terms(term.inner, scan)
        else:
            yield term


def _has_steps(pieces: Sequence[Piece], place: int) -> bool:
    return any(piece.kind in {*STEPS, "COUNT"} for piece in pieces[place + 1 : place + 2])


def _pool(pieces: Sequence[Piece]) -> Pool:
    """A pool by itself. If a stat says how many dice it has, they are taken to be many."""
    count = "99" if pieces[0].kind == "DIE" else ""
    [pool] = pools(restored(count + "".join(piece.text for piece in pieces)))
    return pool


def _sign(compared: ComparedPool) -> str:
    sign = compared.sign.text.strip()
    return "==" if sign == "=" else sign


def _stands_alone(compared: ComparedPool, pieces: Sequence[Piece]) -> bool:
    own = {*compared.pool, compared.sign, compared.number}
    others = {piece.kind for piece in pieces if piece not in own}
    return compared.pool[0].kind == "DICE" and others <= {"NOTE", "_OPEN", "_CLOSE"}


def _is_counted(compared: ComparedPool, pieces: Sequence[Piece]) -> bool:
    """Whether nothing is added on either side, so that it counts the dice: `(2d6>=6) + 1`."""
    start, end = pieces.index(compared.pool[0]), pieces.index(compared.number)
    if compared.pool[0].kind == "DIE":  # It begins at the bracket that holds its number of dice.
        start, depth = start - 1, 1
        while depth and start:
            start -= 1
            depth += {"_CLOSE": 1, "_OPEN": -1}.get(pieces[start].kind, 0)
    neighbours = (*pieces[:start][-1:], *pieces[end + 1 : end + 2])
    return all(piece.kind in {"_OPEN", "_CLOSE", "_COMMA", "COMPARE"} for piece in neighbours)
