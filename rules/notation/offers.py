"""What the words after some dice could mean, other than a label.

Each function gives the readings that we can roll: the whole roll as it would then be typed, with
the label of its button. It gives None if the words are a label beyond doubt.
"""

import re
from collections.abc import Iterator

from rules.errors import Refusal
from rules.language import ENGLISH, spoken, term
from rules.names import Names, fold
from rules.notation import labels, wording
from rules.notation.expression import Node, Noted, Pool, Stat, pools, rolled_side, stats_in, terms
from rules.notation.lookalikes import drops_all
from rules.notation.parsing import Labelled, Scan
from rules.notation.pieces import respelt
from rules.notation.roller import Roller
from rules.notation.vocabulary import one_edge, without_edge

Offers = dict[str, str]

_LONGEST_NAME = 6
"""In words."""
_CHECK_WORDS = re.compile(r"(?i)^(jet|test) d(e |['’])| (check|roll|save|test)$")


def of_notation(scan: Scan, words: str, roller: Roller) -> Offers | None:
    """`1d20 moins 3`, `3d6 e6`, `1d20 stealth >= 15`."""
    start = labels.doubt(words)
    has_dice = pools(scan.roll.node) or stats_in(scan.roll.node)
    if not has_dice and re.search(r"\d", labels.masked(words)):
        start = 0  # As in `3 dice 6`, in any language.
    if start is None:
        start = _against_a_stat(words, roller)
    if start is None:
        return None
    plain, doubted = words[:start].strip(" ("), words[start:]
    if words[:start].endswith("("):
        doubted = doubted.replace(")", "", 1)
    notation = labels.as_notation(doubted)
    edges = re.findall(r"\b(adv|dis)\b", notation)
    notation = " ".join(re.sub(r"\b(adv|dis)\b[.,!]*", "", notation).split())
    edge_word = " ".join(dict.fromkeys(edges))
    offers: dict[object, tuple[str, str]] = {}
    for ending in _endings(notation, scan):
        tried = roller.tried(scan.dice + ending)
        if tried and (edges or tried.dice != scan.dice) and _can_roll(tried, edge_word, roller):
            dice = f"{tried.dice} {edge_word}".strip()
            label = dice
            if spoken() is not ENGLISH:
                # Notation in words, such as `keep highest`, is English.
                label = f"{wording.typed(tried.roll.node)} {edge_word}".strip()
            left = _as_typed(tried.rest, doubted)
            offers.setdefault(tried.roll.node, (f"{dice} {plain} {left}", label))
    return dict(offers.values())


def of_longer_name(scan: Scan, words: str, roller: Roller) -> Offers | None:
    """`Fire Blot`, where there are macros called Fire and Fire Bolt."""
    last = scan.pieces[-1]
    if last.kind != "NAME" or '"' in last.text:
        return None
    typed, offers = words.split(), {}
    names = Names("", roller.words.macros).beginning(last.text)
    for name in (*names, *roller.words.stats.beginning(last.text)):
        if last.node == Stat(name):
            continue
        for size in range(1, min(len(typed), _LONGEST_NAME) + 1):
            if _is_meant(fold(last.text), fold(" ".join(typed[:size])), name):
                before = scan.dice[: last.end - len(last.text.lstrip())]
                offers[" ".join([before + name, *typed[size:]])] = before + term(name)
                break
    return offers or None


def of_stat(scan: Scan, words: str, roller: Roller) -> Offers | None:
    """`1d20 Perception` or `Nerve Command`, by someone who has that stat."""
    rolled = rolled_side(scan.roll.node)
    bare = scan.pieces[0].kind != "NAME" and all(_is_bare(part) for _, part in terms(rolled))
    formula = bool(stats_in(rolled)) and not pools(rolled) and scan.pieces[-1].kind == "NAME"
    if not (bare or formula):
        return None
    offers = {}
    for stat, left in _own_stats(words, scan, roller, anywhere=bare):
        if stat in stats_in(rolled):
            continue
        if stat in roller.words.macros and stat not in roller.within:
            offers[f"{stat} {left}"] = stat
            continue
        compared = [piece for piece in scan.pieces if piece.kind == "COMPARE"]
        if compared:
            ways = [respelt(scan.dice, {compared[0]: f" + {stat} {compared[0].text.strip()}"})]
        else:
            ways = [f"{scan.dice} + {stat}"]
            if bare and roller.own_check:
                ways.append(stat)
            elif [pool.die.sides for pool in pools(rolled)] == [100]:
                ways.append(f"{scan.dice} <= {stat}")
        offers |= {f"{way} {left}": way.replace(stat, term(stat)) for way in ways}
    return offers or None


def _endings(notation: str, scan: Scan) -> Iterator[str]:
    """The ways in which some notation could go on from the dice."""
    yield f" {notation}"
    if notation.startswith(">=") and all(pool.die.sides != 20 for pool in pools(scan.roll.node)):
        yield f" <={notation[2:]}"
    if notation.startswith(("highest", "lowest")):
        yield f" keep {notation}"
    if not notation[:1].isdecimal():
        yield re.sub(r"(?<![^\W\d_]{3}) (?=\d)| (?=[a-z]{1,2}\d|!)", "", notation)
    if pools(scan.roll.node) and re.match(r"(?i)\d|[dwк][\d%]", notation):
        yield f" + {notation}"


def _as_typed(rest: str, typed: str) -> str:
    """The words at the end that stay a label, as they were before any was put into notation."""
    words = typed.split()
    ending = " ".join(words[len(words) - len(rest.split()) :])
    return ending if labels.doubt(ending) is None else rest


def _can_roll(tried: Scan, edge_word: str, roller: Roller) -> bool:
    if tried.rest[:1].strip() or labels.doubt(tried.rest) is not None or drops_all(tried):
        return False
    try:
        edges = [without_edge(word, last=False)[1] for word in edge_word.split()]
        edge = one_edge(tried.roll.edge, *edges)
        if edge and pools(tried.roll.node):
            Labelled(tried.roll.node, edge=edge).ready()
    except Refusal:
        return False
    return True


def _against_a_stat(words: str, roller: Roller) -> int | None:
    found = re.search(r"(?i)\b(?:vs|versus|against|contre)\.? (.+)", labels.masked(words))
    return found.start() if found and roller.words.stats.exact(found[1]) else None


def _is_meant(first: str, more: str, name: str) -> bool:
    """Whether the rest of a name was begun or misspelt. What was typed is folded."""
    rests = (fold(way).removeprefix(first) for way in (name, term(name)))
    return len(more) > 1 and any(
        rest and (rest.startswith(more) or labels.is_slip(more, rest)) for rest in rests
    )


def _is_bare(node: Node) -> bool:
    """Whether it is dice that could lack their modifier. `4d6kh3 Strength` rolls for the stat."""
    if isinstance(node, Noted):
        return _is_bare(node.inner)
    if not isinstance(node, Pool) or node.counting or node.kept is None:
        return False
    return not (node.steps and node.kept > 2)


def _own_stats(
    words: str, scan: Scan, roller: Roller, *, anywhere: bool
) -> Iterator[tuple[str, str]]:
    """Each of their stats that a label may name, with what is then left of the label."""
    own, known = set(map(fold, roller.stats())), roller.words.stats
    if not own:
        return
    found = list(labels.WORD.finditer(labels.masked(words)))
    # The dice of a check are seldom rolled bare, so after those it takes less to doubt.
    on_check = anywhere and roller.rolls_check_dice(scan.roll.node)
    for place, first in enumerate(found if on_check else found[:1]):
        for last in reversed(found[place : place + _LONGEST_NAME]):
            typed = words[first.start() : last.end()]
            stat = known.exact(typed + ")" * typed.count("("))
            if stat and fold(stat) in own:
                is_all = first is found[0] and last is found[-1]
                yield stat, "" if is_all else f"# {words}"
                return
    name = _CHECK_WORDS.sub("", words)
    if on_check and len(fold(name)) > 2:
        near = known.beginning(name) or known.misspelt(name)
        yield from ((stat, "") for stat in near if fold(stat) in own)
