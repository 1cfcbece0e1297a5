"""Reading dice: the expression, the names in it, and its label.

Macros and saved actions are stored as text, so a text that this has ever read keeps its meaning.
What is newly typed goes through `readings` first, which is stricter.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple, Self

from rules.errors import Refusal, quote
from rules.language import tr
from rules.names import Names, fold
from rules.notation import usual
from rules.notation.expression import (
    Brackets,
    Comparison,
    Edge,
    Node,
    Stat,
    has_part,
    plus,
    pools,
    rolled_side,
    stats_in,
    swapped,
    terms,
    with_edge,
)
from rules.notation.pieces import Piece, compared_pools, is_chained, respelt
from rules.notation.vocabulary import SIGNS, one_edge, without_edge

LONGEST = 2000
"""The most characters in an expression, with its macros written out."""
MOST_ROLLS = 20
CHECK = "d? + "
"""Before a roll, it stands for the check's own dice."""
_DEEPEST = 60

_IN_A_NAME = r"[^+*/%()<>=,;#\[]"
_WORDS = re.compile(rf'\s*(?:"([^"]+)"|([^\W\d_](?:{_IN_A_NAME}|\({_IN_A_NAME}+\)){{0,70}}))')
_DICE = re.compile(r"[dwк][\d%f]", re.IGNORECASE)
_LIKE_DICE = re.compile(
    r"\b\d*[dwк](\d|%)"  # more dice
    r"|[+*/]\s*\d| -\s*\d|[<>]=?\s*\d"  # more arithmetic
    r"|^(k|[kpd][hl]?|r[roa]?|e|m[ia]|x|cs|plus|minus|times|keep|drop|reroll|explode|vs|dc)\s*[<>]?\d"
    r"|^[!,)=]|^\d+$|\b(keep|drop)( the)? (high|low|best|worst)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Labelled:
    """One roll as it was typed.

    Attributes:
        edge: It has yet to be applied, since there may be no dice so far.
        on_check: Its dice come on top of the check's own.
        words: What was typed of the label before any `#`, which may be a game's name for a target.
    """

    node: Node
    label: str = ""
    edge: Edge | None = None
    on_check: bool = False
    words: str = field(default="", compare=False)

    def ready(self, dice: Node | None = None, *, under: bool = False) -> Node:
        """What is rolled. A check, such as a formula with stats and no dice, is added to `dice`."""
        node, part = self.node, None
        if dice and (self.on_check or ((stats_in(node) or self.edge) and not pools(node))):
            # A copy, since `restored` gives the same object for the same text.
            own = deepcopy(dice) if self.edge else dice
            node, part = plus(own, node), own
        return with_edge(node, self.edge, under=under, part=part) if self.edge else node


@dataclass
class Words:
    """The names that may be typed. `macros` holds each macro's text."""

    stats: Names = field(default_factory=lambda: Names(tr("stat"), ()))
    macros: Mapping[str, str] = field(default_factory=dict)


class Scan(NamedTuple):
    """As much of a text as is dice, and the rest.

    Attributes:
        roll: What the dice were read as, without a label.
        adds_counts: They add up pools that are each counted, as in `3d10>=6 + 2d10>=6`.
    """

    roll: Labelled
    dice: str
    rest: str
    pieces: list[Piece]
    adds_counts: bool = False


def parse(typed: str, words: Words | None = None) -> list[Labelled]:
    """Read one roll, or several with semicolons between them."""
    if usual.is_sum(typed):
        return [Labelled(usual.read_sum(typed))]
    return Reader(words or Words()).rolls(typed, ())


@lru_cache(maxsize=256)
def restored(written: str) -> Node:
    """Read an expression as `str` wrote it, with every stat in quotes."""
    if usual.is_sum(written):
        return usual.read_sum(written)
    return Reader(None).expression(written, ()).roll.node


class Reader:
    """The reading of what one person typed, and of the macros in it."""

    def __init__(self, words: Words | None) -> None:
        self._words = words
        self._macros = Names("", words.macros if words else ())
        self._room = LONGEST if words else 20 * LONGEST
        self._depth = 0

    def rolls(self, typed: str, within: tuple[str, ...]) -> list[Labelled]:
        """Each roll of a text, which is that of the macros `within`, the innermost last."""
        found: list[Labelled] = []
        for piece in split(typed):
            if found and found[-1].label and not self.begins_a_roll(piece):
                found[-1] = replace(found[-1], label=f"{found[-1].label}; {piece}")
            else:
                found += self._roll(piece, within)
        if not 0 < len(found) <= MOST_ROLLS:
            raise Refusal(
                tr("Type from 1 to {most} rolls, with semicolons between them.", most=MOST_ROLLS)
            )
        return found

    def scan(self, typed: str, within: tuple[str, ...]) -> Scan:
        """The expression that a text begins with, or the first roll of a macro that is alone."""
        macro, rest = self._whole_macro(typed, within)
        if not macro:
            return self.expression(typed, within)
        first, dice = self._expanded(macro, within)[0], typed.removesuffix(rest)
        return Scan(first, dice, rest, [Piece("NAME", 0, dice, first.node)])

    def expression(self, typed: str, within: tuple[str, ...]) -> Scan:
        """As much of a text as is one expression."""
        self._spend(len(typed))
        scan = self._scanned(typed, within)
        if len(counts := compared_pools(scan.pieces)) > 1 and is_chained(scan.roll.node):
            dice = respelt(scan.dice, {count.sign: count.counting for count in counts})
            counted = self._scanned(dice, within)
            if not counted.rest:
                return scan._replace(roll=counted.roll, adds_counts=True)
        return scan

    def _scanned(self, typed: str, within: tuple[str, ...]) -> Scan:
        from lark import Token, UnexpectedToken

        from rules.notation.grammar import Name, parser, patterns

        text, at = typed.translate(SIGNS), 0
        pieces: list[Piece] = []
        macros: list[tuple[Node, Labelled]] = []
        state: Any = parser().parse_interactive()
        with suppress(UnexpectedToken):
            while True:
                wanted = state.choices()
                matches = (
                    (kind, patterns()[kind].match(text, at))
                    for kind in wanted
                    if kind in patterns()
                )
                # Of two that are as long, the first by name: a DIE, and not a DROP.
                found = min(
                    ((-match.end(), kind) for kind, match in matches if match), default=None
                )
                if found:
                    minus_end, kind = found
                    token = Token(kind, text[at:-minus_end])
                    pieces.append(Piece(token.type, at, token.value))
                    self._nest({"_OPEN": 1, "_CLOSE": -1}.get(token.type, 0))
                elif "NAME" in wanted and (word := _WORDS.match(text, at)):
                    token = Name("NAME", "")
                    token.node, end, macro = self._named(word, within)
                    pieces.append(Piece("NAME", at, text[at:end], token.node))
                    if macro:
                        macros.append((token.node, macro))
                else:
                    roll = _with_macros(state.feed_eof(), macros)
                    return Scan(roll, typed[:at], typed[at:], pieces)
                at = pieces[-1].end
                state.feed_token(token)
        raise unreadable(typed)

    def _roll(self, typed: str, within: tuple[str, ...]) -> list[Labelled]:
        on_check, typed = typed.startswith(CHECK), typed.removeprefix(CHECK)
        text, before = (typed, None) if self.is_name(typed) else without_edge(typed, last=False)
        macro, rest = self._whole_macro(text, within)
        if macro:
            self._spend(len(text))
            first, *more = self._expanded(macro, within)
        else:
            scan = self.expression(text or "0", within)
            first, rest, more = scan.roll, scan.rest, []
        label, edge = label_of(rest, after_note=text.removesuffix(rest).endswith("]"))
        words = _words_of(rest) or first.words
        label = label or first.label or (macro or "")
        edge = one_edge(edge, before, first.edge)
        return [Labelled(first.node, label, edge, on_check or first.on_check, words), *more]

    def _whole_macro(self, text: str, within: tuple[str, ...]) -> tuple[str | None, str]:
        """The macro that stands alone, if one does, and what follows it."""
        if (word := _WORDS.match(text)) and self._words and not _DICE.match(text):
            name, end = self._longest(word, within)
            rest = text[end:]
            goes_on = re.match(r"\s*[-+*/%<>=\[]", rest.translate(SIGNS))
            if self._is_macro(name, within) and not goes_on:
                return name, rest
        return None, text

    def _named(
        self, word: re.Match[str], within: tuple[str, ...]
    ) -> tuple[Node, int, Labelled | None]:
        """What a name stands for, where it ends, and its roll if it is a macro."""
        if not self._words:
            return Stat(word[1] or ""), word.end(), None
        name, end = self._longest(word, within)
        if not self._is_macro(name, within):
            return Stat(name), end, None
        first, *more = self._expanded(name, within)
        if more or isinstance(first.node, Comparison):
            raise Refusal(
                tr("{macro} has several rolls or a comparison, so roll it by itself.", macro=name)
            )
        return Brackets(first.node if first.on_check else first.ready()), end, first

    def _longest(self, word: re.Match[str], within: tuple[str, ...]) -> tuple[str, int]:
        """The name that some words begin with, and where it ends. The rest may be the label."""
        assert self._words
        stats, text = self._words.stats, word[1] or word[2].rstrip()
        ends = [] if word[1] else [gap.start() for gap in re.finditer(r"[\s-]+", text)]
        starts = [(text[:end], word.start(2) + end) for end in reversed(ends)]
        starts.insert(0, (text, word.end() if word[1] else word.start(2) + len(text)))
        for start, end in starts:
            if name := self._macros.exact(start) or stats.exact(start):
                # A macro called Perception may well read the stat of that name.
                return (stats.exact(start) or name) if name in within else name, end
        every = Names(
            tr("stat or macro"), [*self._words.macros, *stats.containing("")], hint=stats.hint
        )
        begun = (
            (start, end) for start, end in starts if len(fold(start)) > 2 and every.beginning(start)
        )
        start, end = next(begun, starts[-1])
        if len(fold(start)) < 3:
            raise every.unknown(start)
        return every.find(start), end

    def _is_macro(self, name: str, within: tuple[str, ...]) -> bool:
        assert self._words
        return name in self._words.macros and not (name in within and self._words.stats.exact(name))

    def is_name(self, typed: str) -> bool:
        """Whether it is all the name of a macro or a stat."""
        return bool(self._macros.exact(typed) or (self._words and self._words.stats.exact(typed)))

    def begins_a_roll(self, piece: str) -> bool:
        """Whether what follows a semicolon is another roll, and not more of a label."""
        if piece.startswith(CHECK) or re.match(r"[(\d]", piece) or _DICE.match(piece):
            return True
        words = piece.split()
        names = (" ".join(words[:size]) for size in range(1, 6))
        return any(map(self.is_name, names))

    def _expanded(self, macro: str, within: tuple[str, ...]) -> list[Labelled]:
        assert self._words
        if macro in within:
            circle = " → ".join((*within[within.index(macro) :], macro))
            raise Refusal(
                tr(
                    "A macro cannot name itself, as here: {circle}. Change one of them.",
                    circle=circle,
                )
            )
        self._nest(1)
        found = self.rolls(self._words.macros[macro], (*within, macro))
        self._nest(-1)
        return found

    def _spend(self, characters: int) -> None:
        self._room -= characters
        if self._room < 0:
            raise _too_long()

    def _nest(self, deeper: int) -> None:
        self._depth += deeper
        deepest = _DEEPEST if self._words else _DEEPEST + 5
        if self._depth > deepest:
            raise Refusal(tr("Those dice have too many brackets or macros. Make them simpler."))


class Rereader(Reader):
    """Reads the same dice in several ways, but each of their macros only once.

    Its expressions may share their parts, so they are for looking at and not for rolling.
    """

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self._known: dict[tuple[str, ...], tuple[list[Labelled], int]] = {}
        self._unread = LONGEST

    def afresh(self) -> Self:
        """Itself, with room for the longest dice again."""
        self._room, self._depth = LONGEST, 0
        return self

    def _expanded(self, macro: str, within: tuple[str, ...]) -> list[Labelled]:
        key, room = (*within, macro), self._room
        if key in self._known:
            rolls, characters = self._known[key]
            self._spend(characters)
        else:
            assert self._words
            self._unread -= len(self._words.macros[macro])
            if self._unread < 0:  # Together the rolls are too long, though each by itself is not.
                raise _too_long()
            rolls = super()._expanded(macro, within)
            self._known[key] = rolls, room - self._room
        return rolls


def split(typed: str) -> list[str]:
    """What stands between the semicolons."""
    return [piece.strip() for piece in re.split(r";(?![^\[]*\])", typed) if piece.strip()]


def _with_macros(node: Node, macros: list[tuple[Node, Labelled]]) -> Labelled:
    """An expression, once it is known what the macros in it are compared with or added to."""
    roll = Labelled(node)
    for part, macro in macros:
        if macro.on_check:
            added = (term for sign, term in terms(rolled_side(roll.node)) if sign == "+")
            if roll.on_check or not any(term is part for term in added):
                raise Refusal(tr("A macro that makes a check can only be added to. Roll it apart."))
            roll = replace(roll, edge=macro.edge, on_check=True)
        elif macro.edge and has_part(roll.node, part):
            plain = Brackets(macro.node)
            node = swapped(roll.node, part, plain)
            if len(pools(node)) == 1:  # A call's target may yet say which die is the better.
                roll = replace(roll, node=node, edge=macro.edge)
            else:
                roll = replace(roll, node=with_edge(node, macro.edge, part=plain))
    return roll


def label_of(rest: str, *, after_note: bool) -> tuple[str, Edge | None]:
    """What follows the dice. It is refused if it could hide a slip, such as the x of 2d6x3."""
    if rest[:1].strip() and not after_note:
        raise unreadable(rest)
    label, first = without_edge(rest.strip(), last=False)
    label, last = without_edge(label, last=True)
    edge = one_edge(first, last)
    if label.startswith("#"):
        # A second # closes a label whose last word would otherwise be read, as in `# no adv #`.
        return label.lstrip("# ").removesuffix(" #"), edge
    if _LIKE_DICE.search(label.translate(SIGNS)):
        raise Refusal(like_dice(label))
    return label, edge


def _words_of(rest: str) -> str:
    """What follows the dice up to any `#`, less an advantage at either end."""
    words, _ = without_edge(rest.partition("#")[0].strip(), last=False)
    return without_edge(words, last=True)[0]


def like_dice(label: str) -> str:
    """What is said of words that may be notation which we do not have."""
    return tr(
        "{label} looks like part of the dice, but I cannot read it. Type them like 2d6+3, "
        "2d6*10, 4d6kh3 or 1d20 >= 15. If it is a label, put # before it.",
        label=quote(label),
    )


def unreadable(typed: str) -> Refusal:
    """The refusal of a text that is not dice."""
    return Refusal(
        tr(
            "I cannot read {dice}. Type dice like 2d6+3 or 4d6kh3, and then any label after a "
            "space.",
            dice=quote(typed),
        )
    )


def _too_long() -> Refusal:
    return Refusal(
        tr(
            "Dice may have {most:,} characters at most, with their macros written out. "
            "Shorten them.",
            most=LONGEST,
        )
    )
