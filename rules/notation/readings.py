"""Settling what newly typed dice mean, before anything is rolled or saved.

Words after dice are a label only if nobody could mean them as notation. Wherever there are two
readings, the roller is asked. The answer is written into the text, in a form that `parsing` reads
in that one way, so whatever stores the text stores the answer.
"""

import re
from dataclasses import dataclass, replace

from rules.errors import Refusal, quote
from rules.language import tr
from rules.names import Names
from rules.notation import labels, offers, usual
from rules.notation.expression import Edge, Number
from rules.notation.lookalikes import LOOKALIKES, is_on_check
from rules.notation.parsing import CHECK, Scan, label_of, like_dice, split, unreadable
from rules.notation.roller import Roller
from rules.notation.vocabulary import EDGES, one_edge, sifting_in_english, without_edge

_LABEL = "#"
"""The answer that the words are a label."""
_BEFORE_HASH = re.compile(r"(?:\[.*?\]|<#\d+>|[^#])*")
_NEGATED = re.compile(r"(?i)\b(no|not|without|sans|pas)( d['’e])?$")


@dataclass(frozen=True)
class _Draft:
    """One roll, taken apart.

    Attributes:
        words: What follows the dice, up to any `#`.
        text: The rest, from that `#`, which is a label whatever it says.
    """

    scan: Scan
    edge: Edge | None
    words: str
    text: str

    @property
    def label(self) -> str:
        return f"{self.words} {self.text}".strip().lstrip("# ")

    def written(self, roller: Roller) -> str:
        """The roll in a form that leaves no doubt. A target's name stays before any `#`."""
        parts = [self.scan.dice.strip()]
        if self.edge:
            parts.append(EDGES[self.edge][0])
        label = self.label
        if self.words and roller.is_target(self.words):
            parts.append(self.words)
            label = self.text.lstrip("# ")
        if label:
            parts += ["#", label]
            if without_edge(label, last=True)[1]:
                parts.append("#")
        return " ".join(parts)


def settled(typed: str, roller: Roller) -> str:
    """One roll or several, written so that each has one reading. Ordinary dice stay as they are."""
    if usual.is_sum(typed):
        return typed
    reader = roller.reader
    pieces, done = split(typed), list[str]()
    last_roll, in_label, after_hash = "", False, False
    for piece in pieces:
        if last_roll and not reader.begins_a_roll(piece):
            in_label = in_label or bool(reader.afresh().rolls(last_roll, roller.within)[-1].label)
        else:
            in_label = False
        if in_label:
            done.append(piece if after_hash else _more_label(piece, roller))
        else:
            last_roll, after_hash = _roll(piece, roller), "#" in piece
            done.append(last_roll)
    return typed if done == pieces else "; ".join(done)


def no_amount(typed: str) -> Refusal:
    """The refusal of dice that are more than an amount."""
    return Refusal(
        tr(
            "I cannot read {amount} as an amount. Type just a number or dice, such as 2d6+3.",
            amount=quote(typed),
        )
    )


def _more_label(piece: str, roller: Roller) -> str:
    """What follows a label and a semicolon is more of that label, unless it is a slip."""
    macros = Names("", roller.words.macros).misspelt(piece)
    words = piece[: _hash(piece)]
    if not macros and labels.doubt(words) is None:
        return piece
    readings = {macro: macro for macro in macros} | {piece: tr("It is part of the label")}
    return roller.which(piece, readings) if macros else roller.ask(like_dice(piece), readings)


def _roll(typed: str, roller: Roller) -> str:
    if roller.reader.is_name(typed):
        return typed
    on_check, text = typed.startswith(CHECK), typed.removeprefix(CHECK)
    text, before = without_edge(text, last=False)
    draft = _drafted(text or "0", before, roller)
    if roller.amount and draft.label:
        raise no_amount(typed)
    draft = _with_words_settled(draft, roller)
    for lookalike in LOOKALIKES:
        if (dice := lookalike(draft.scan, roller)) != draft.scan.dice:
            draft = replace(draft, scan=roller.scan(dice))
    on_check = on_check or is_on_check(draft.scan, roller)
    text = text if not before and _reads_as(text, draft) else draft.written(roller)
    return CHECK + text if on_check else text


def _drafted(text: str, edge: Edge | None, roller: Roller) -> _Draft:
    """Take a roll apart. Its dice go on after an `adv`, and may be kept or dropped in French."""
    while True:
        scan = roller.scan(text)
        end = _hash(scan.rest)
        words, after = scan.rest[:end], scan.rest[end:]
        repeats = isinstance(scan.roll.node, Number) and scan.rest.startswith("#")  # As in 3#d20.
        if repeats or (words[:1].strip() and not scan.dice.endswith("]")):
            raise unreadable(scan.rest)
        words, first = without_edge(words.strip(), last=False)
        edge = one_edge(edge, first)
        english = sifting_in_english(words)
        if first and words:
            text = f"{scan.dice} {words} {after}"
        elif english != words and _reads_on(scan, english, roller):
            text = f"{scan.dice} {english} {after}"
        else:
            shorter, last = without_edge(words, last=True)
            if _NEGATED.search(shorter):
                return _Draft(scan, edge, words, after)
            return _Draft(scan, one_edge(edge, last), shorter, after)


def _with_words_settled(draft: _Draft, roller: Roller) -> _Draft:
    """Ask until the words that are left are a label. Each other answer leaves fewer of them."""
    while draft.words:
        scan, words = draft.scan, draft.words
        readings = offers.of_longer_name(scan, words, roller)
        if readings is None:
            readings = offers.of_notation(scan, words, roller)
        if readings is None:
            readings = offers.of_stat(scan, words, roller)
        if readings is None:
            break
        label = {_LABEL: tr("{dice}, labelled {label}", dice=scan.dice, label=quote(words))}
        if readings:
            answer = roller.which(f"{scan.dice} {words}", readings | label)
        else:
            answer = roller.ask(like_dice(words), label)
        if answer == _LABEL:
            return replace(draft, words="", text=f"# {draft.label}")
        draft = _drafted(" ".join(f"{answer} {draft.text}".split()), draft.edge, roller)
    return draft


def _hash(text: str) -> int:
    """Where the `#` stands that makes the rest a label, or else the end."""
    found = _BEFORE_HASH.match(text)
    assert found
    return found.end()


def _reads_on(scan: Scan, words: str, roller: Roller) -> bool:
    tried = roller.tried(f"{scan.dice} {words}")
    return bool(tried and tried.dice != scan.dice)


def _reads_as(text: str, draft: _Draft) -> bool:
    """Whether `parsing` reads the text, as it was typed, in the way that was settled."""
    rest = text.removeprefix(draft.scan.dice)
    if rest == text or (draft.text and "#" not in rest):
        return False
    try:
        return label_of(rest, after_note=draft.scan.dice.endswith("]")) == (draft.label, draft.edge)
    except Refusal:
        return False
