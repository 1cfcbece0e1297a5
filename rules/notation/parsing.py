"""Reading dice as players type them: the expression, the names in it, and its label."""

import re
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from rules.errors import Refusal, quote
from rules.language import marked_term, term, tr
from rules.names import Names, fold
from rules.notation.expression import (
    Brackets,
    Comparison,
    Edge,
    Node,
    Stat,
    plus,
    pools,
    stats_in,
    with_edge,
)

LONGEST = 2000
"""The most characters in an expression, with its macros written out."""
MOST_ROLLS = 20
CHECK = "d? + "
"""Before a roll, it stands for the check's own dice."""
_DEEPEST = 60

_SIGNS = str.maketrans({"×": "*", "÷": "/"} | dict.fromkeys("−–—‐‑‒", "-"))
_EDGES = {
    Edge.ADVANTAGE: (
        "adv",
        marked_term("advantage"),
        marked_term("with advantage"),
        "avantage",
        "avec avantage",
    ),
    Edge.DISADVANTAGE: (
        *("dis", "disadv", marked_term("disadvantage"), marked_term("with disadvantage")),
        *("désavantage", "desavantage", "avec désavantage", "avec desavantage"),
    ),
}
_WORDS = re.compile(r'\s*(?:"([^"]+)"|([^\W\d_][^+*/%()<>=,;#\[]{0,70}))')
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
    """

    node: Node
    label: str = ""
    edge: Edge | None = None
    on_check: bool = False

    def ready(self, dice: Node | None = None, *, under: bool = False) -> Node:
        """What is rolled. A check, such as a formula with stats and no dice, is added to `dice`."""
        node, part = self.node, None
        if dice and (self.on_check or ((stats_in(node) or self.edge) and not pools(node))):
            # A copy, since `restored` gives the same object for the same text.
            own = deepcopy(dice)
            node, part = plus(own, node), own
        return with_edge(node, self.edge, under=under, part=part) if self.edge else node


@dataclass
class Words:
    """The names that may be typed. `macros` holds each macro's text."""

    stats: Names = field(default_factory=lambda: Names(tr("stat"), ()))
    macros: Mapping[str, str] = field(default_factory=dict)


def parse(typed: str, words: Words | None = None) -> list[Labelled]:
    """Read one roll, or several with semicolons between them."""
    return _Reader(words or Words()).rolls(typed, ())


@lru_cache(maxsize=256)
def restored(written: str) -> Node:
    """Read an expression as `str` wrote it, with every stat in quotes."""
    return _Reader(None).expression(written, ())[0]


class _Reader:
    """The reading of what one person typed, and of the macros in it."""

    def __init__(self, words: Words | None) -> None:
        self._words = words
        self._macros = Names("", words.macros if words else ())
        self._room = LONGEST if words else 20 * LONGEST
        self._depth = 0

    def rolls(self, typed: str, within: tuple[str, ...]) -> list[Labelled]:
        found: list[Labelled] = []
        for piece in (it.strip() for it in re.split(r";(?![^\[]*\])", typed) if it.strip()):
            if found and found[-1].label and not self._begins_a_roll(piece):
                found[-1] = replace(found[-1], label=f"{found[-1].label}; {piece}")
            else:
                found += self._roll(piece, within)
        if not 0 < len(found) <= MOST_ROLLS:
            raise Refusal(
                tr("Type from 1 to {most} rolls, with semicolons between them.", most=MOST_ROLLS)
            )
        return found

    def expression(self, typed: str, within: tuple[str, ...]) -> tuple[Node, str]:
        """As much of a text as is dice, and the rest."""
        from lark import Token, UnexpectedToken

        from rules.notation.grammar import Name, parser, patterns

        self._spend(typed)
        text, at = typed.translate(_SIGNS), 0
        state: Any = parser().parse_interactive()
        with suppress(UnexpectedToken):
            while True:
                wanted = state.choices()
                matches = (
                    (it, patterns()[it].match(text, at)) for it in wanted if it in patterns()
                )
                # Of two that are as long, the first by name: a DIE, and not a DROP.
                found = min(((-it.end(), name) for name, it in matches if it), default=None)
                if found:
                    token, at = Token(found[1], text[at : -found[0]]), -found[0]
                    self._nest({"_OPEN": 1, "_CLOSE": -1}.get(token.type, 0))
                elif "NAME" in wanted and (word := _WORDS.match(text, at)):
                    token = Name("NAME", "")
                    token.node, at = self._named(word, within)
                else:
                    node: Node = state.feed_eof()
                    return node, typed[at:]
                state.feed_token(token)
        raise _unreadable(typed)

    def _roll(self, typed: str, within: tuple[str, ...]) -> list[Labelled]:
        on_check, typed = typed.startswith(CHECK), typed.removeprefix(CHECK)
        text, before = (typed, None) if self._is_name(typed) else _without_edge(typed, last=False)
        macro, rest = self._whole_macro(text, within)
        if macro:
            self._spend(text)
            rolls = self._expanded(macro, within)
        else:
            node, rest = self.expression(text or "0", within)
            rolls = [Labelled(node)]
        label, edge = _label(rest, after_note=text.removesuffix(rest).endswith("]"))
        if len({*filter(None, (edge, before, rolls[0].edge))}) > 1:
            raise Refusal(tr("That has both advantage and disadvantage. Type one, or neither."))
        label = label or rolls[0].label or (macro or "")
        edge, on_check = edge or before or rolls[0].edge, on_check or rolls[0].on_check
        return [Labelled(rolls[0].node, label, edge, on_check), *rolls[1:]]

    def _whole_macro(self, text: str, within: tuple[str, ...]) -> tuple[str | None, str]:
        """The macro that stands alone, if one does, and what follows it."""
        if (word := _WORDS.match(text)) and self._words and not _DICE.match(text):
            name, end = self._longest(word, within)
            rest = text[end:]
            if self._is_macro(name, within) and not re.match(
                r"\s*[-+*/%<>=\[]", rest.translate(_SIGNS)
            ):
                return name, rest
        return None, text

    def _named(self, word: re.Match[str], within: tuple[str, ...]) -> tuple[Node, int]:
        if not self._words:
            return Stat(word[1] or ""), word.end()
        name, end = self._longest(word, within)
        if not self._is_macro(name, within):
            return Stat(name), end
        first, *more = self._expanded(name, within)
        if more or isinstance(first.node, Comparison):
            raise Refusal(
                tr("{macro} has several rolls or a comparison, so roll it by itself.", macro=name)
            )
        return Brackets(first.ready()), end

    def _longest(self, word: re.Match[str], within: tuple[str, ...]) -> tuple[str, int]:
        """The name that some words begin with, and where it ends. The rest may be the label."""
        assert self._words
        stats, text = self._words.stats, word[1] or word[2].rstrip()
        ends = [] if word[1] else [it.start() for it in re.finditer(r"[\s-]+", text)]
        starts = [(text[:end], word.start(2) + end) for end in reversed(ends)]
        starts.insert(0, (text, word.end() if word[1] else word.start(2) + len(text)))
        for start, end in starts:
            if name := self._macros.exact(start) or stats.exact(start):
                # A macro called Perception may well read the stat of that name.
                return (stats.exact(start) or name) if name in within else name, end
        every = Names(
            tr("stat or macro"), [*self._words.macros, *stats.containing("")], hint=stats.hint
        )
        begun = (it for it in starts if len(fold(it[0])) > 2 and every.beginning(it[0]))
        start, end = next(begun, starts[-1])
        if len(fold(start)) < 3:
            raise every.unknown(start)
        return every.find(start), end

    def _is_macro(self, name: str, within: tuple[str, ...]) -> bool:
        assert self._words
        return name in self._words.macros and not (name in within and self._words.stats.exact(name))

    def _is_name(self, typed: str) -> bool:
        return bool(self._macros.exact(typed) or (self._words and self._words.stats.exact(typed)))

    def _begins_a_roll(self, piece: str) -> bool:
        words = piece.split()
        names = (" ".join(words[:size]) for size in range(1, 6))
        return bool(re.match(r"[(\d]", piece) or _DICE.match(piece)) or any(
            map(self._is_name, names)
        )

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

    def _spend(self, text: str) -> None:
        self._room -= len(text)
        if self._room < 0:
            raise Refusal(
                tr(
                    "Dice may have {most:,} characters at most, with their macros written out. "
                    "Shorten them.",
                    most=LONGEST,
                )
            )

    def _nest(self, deeper: int) -> None:
        self._depth += deeper
        if self._depth > _DEEPEST + 5 * (not self._words):
            raise Refusal(tr("Those dice have too many brackets or macros. Make them simpler."))


def _without_edge(text: str, *, last: bool) -> tuple[str, Edge | None]:
    """A text without any advantage or disadvantage at its start or, if asked, at its end."""
    for edge, ways in _EDGES.items():
        words = "|".join(sorted(map(re.escape, {*ways, *map(term, ways)}), key=len, reverse=True))
        word = rf"\(?(?:{words})\)?"
        rest, found = re.subn(
            rf"(?i)(?:^|\s){word}$" if last else rf"(?i)^{word}(?:\s|$)", "", text
        )
        if found:
            return rest.strip(), edge
    return text, None


def _label(rest: str, *, after_note: bool) -> tuple[str, Edge | None]:
    """What follows the dice. It is refused if it could hide a slip, such as the x of 2d6x3."""
    if rest[:1].strip() and not after_note:
        raise _unreadable(rest)
    label, first = _without_edge(rest.strip(), last=False)
    label, last = _without_edge(label, last=True)
    if first and last and first != last:
        raise Refusal(tr("That has both advantage and disadvantage. Type one, or neither."))
    if not label.startswith("#") and _LIKE_DICE.search(label.translate(_SIGNS)):
        raise Refusal(
            tr(
                "{label} looks like part of the dice, but I cannot read it. Type them like 2d6+3, "
                "2d6*10, 4d6kh3 or 1d20 >= 15. If it is a label, put # before it.",
                label=quote(label),
            )
        )
    return label.lstrip("# "), first or last


def _unreadable(typed: str) -> Refusal:
    return Refusal(
        tr(
            "I cannot read {dice}. Type dice like 2d6+3 or 4d6kh3, and then any label after a "
            "space.",
            dice=quote(typed),
        )
    )
