"""The words that people write dice with, in English and in French."""

import re
from functools import lru_cache

from rules.errors import Refusal
from rules.language import Language, marked_term, speaking, spoken, term, tr
from rules.names import fold
from rules.notation.expression import Edge

SIGNS = str.maketrans({"×": "*", "÷": "/"} | dict.fromkeys("−–—‐‑‒", "-"))

EDGES = {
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


def _meanings(table: dict[str, str]) -> dict[str, str]:
    """Each word, without accents, with the notation that it would stand for, if we have any."""
    return {fold(word): meaning for meaning, words in table.items() for word in words.split()}


NOTATION = _meanings(
    {
        "adv": "adv advantage advantages advantaged avantage avantages",
        "dis": "dis disadv disadvantage disadvantages disadvantaged désavantage désavantages",
        "+": "plus",
        "-": "minus moins",
        "*": "times fois x multiply multiplied multiplier multiplié",
        "/": "divide divided diviser divisé",
        ">=": "dc dd tn gte",
        "<=": "lte",
        "keep": "keep keeping garder gardez gardant conserver conservez",
        "drop": "drop dropping discard retirer retirez enlever enlevez écarter écartez",
        "highest": "highest",
        "lowest": "lowest",
        "!": "explode explodes exploding exploser explosif explosifs",
        "ro": "reroll rerolls rerolling relance relancer relancez",
        "": "kh kl km dh dl rr ro cs cf ie",
    }
)
"""Words that are no label wherever they stand."""

BY_A_NUMBER = _meanings(
    {
        "+": "add mod modifier bonus ajouter modificateur",
        "-": "subtract less penalty malus soustraire",
        ">=": "vs versus against ac target difficulty diff need needs beat least "
        "contre ca cible difficulté seuil",
        ">": "over above greater sup supérieur",
        "<": "below inf inférieur",
        "<=": "under most sous",
        "d": "dice die dés",
        "keep": "take top garde prendre",
        "drop": "remove retire enlève",
        "highest": "best high higher meilleur meilleurs",
        "lowest": "worst low lower pire pires",
        "mi": "min minimum",
        "ma": "max maximum",
        "": "by par sides faces success successes succès crit critical critique repeat again than",
    }
)
"""Words that are notation before a number, and a label in `save vs poison` or `high jump`."""

BY_THEMSELVES = _meanings(
    {
        "highest": "best high higher meilleur",
        "lowest": "worst low lower pire",
        "/ 2": "half halved moitié",
        "* 2": "double doubled",
        "": "twice triple super max maximum min minimum average dice dés successes succès "
        "open ended even odd aces rote wit alien fitd",
    }
)
"""Words that are notation if the label says nothing else, as in `2d20 take the best`."""

FILLERS = frozenset({"take", "the", "roll", "use", "of", "and", "prendre", "garde", "le", "les"})
LINKS = frozenset({"and", "or", "with", "at", "on", "to", "of", "number", "et", "ou", "avec", "a"})
"""Words that give a number no meaning of its own, if nothing follows it: `1d20 and 5`."""
NUMBERS = _meanings(
    {"1": "one ones", "2": "two deux", "3": "three trois", "4": "four quatre", "5": "five cinq"}
)
EVERYDAY = frozenset(
    "a am an as at be by do go he hi if in is it me my no of oh ok on or so to up us we "  # noqa: SIM905
    "au ce de du en et il je la le ma ne ni ou sa se si ta te tu un va vs y "
    "ac ap cp dm dr ep ft gm gp hp mp pc pp sp xp ca mj pa pj pm po pv px "
    "chk dmg dps drow hrs kg lbs lvl npc pnj rnd str thp wpn".split()
)
"""Short words and abbreviations of the table, which are no modifier and no slip for one."""

_FRENCH_SIFTING = re.compile(
    r"(?:(?P<keep>garde[rz]|conserve[rz]|keep)|retire[rz]|enleve[rz]|[ée]carte[rz]|drop)"
    r"(?: l[ea]s?)?(?: (?P<before>\d+))?"
    r"(?: (?P<high>meilleure?s?|plus (?:haut|grand|fort|[ée]lev[ée])e?s?)"
    r"| (?P<low>pires?|plus (?:bas(?:ses?)?|petite?s?|faibles?)))?"
    r"(?(before)|(?: (?P<after>\d+))?)(?!\S)",
    re.IGNORECASE,
)


def without_edge(text: str, *, last: bool) -> tuple[str, Edge | None]:
    """A text without any advantage or disadvantage at its start or, if asked, at its end."""
    for edge, pattern in _edge_patterns(spoken(), last=last).items():
        rest, found = pattern.subn("", text)
        if found:
            return rest.strip(), edge
    return text, None


@lru_cache(maxsize=16)
def _edge_patterns(language: Language, *, last: bool) -> dict[Edge, re.Pattern[str]]:
    patterns = {}
    for edge, ways in EDGES.items():
        with speaking(language):
            every = sorted({*ways, *map(term, ways)}, key=len, reverse=True)
        word = rf"\(?(?:{'|'.join(map(re.escape, every))})\)?"
        patterns[edge] = re.compile(rf"(?i)(?:^|\s){word}$" if last else rf"(?i)^{word}(?:\s|$)")
    return patterns


def one_edge(*edges: Edge | None) -> Edge | None:
    """The advantage or disadvantage that was typed, in however many places."""
    typed = set(filter(None, edges))
    if len(typed) > 1:
        raise Refusal(tr("That has both advantage and disadvantage. Type one, or neither."))
    return typed.pop() if typed else None


def sifting_in_english(text: str) -> str:
    """`garder les 3 meilleurs`, at the start of a text, as `keep highest 3`."""
    found = _FRENCH_SIFTING.match(text)
    if not found:
        return text
    end = ""
    if found["high"]:
        end = "highest"
    elif found["low"]:
        end = "lowest"
    number = found["before"] or found["after"]
    if not (end or number):
        return text
    words = ("keep" if found["keep"] else "drop", end, number)
    return " ".join(filter(None, words)) + text[found.end() :]
