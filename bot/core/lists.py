"""The grammar of lists: `Ann: Dexterity + Gunnery, Guard x3 (Strength 5, Nerve 4)`."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import count, islice

from bot.model.naming import LONGEST_NAME
from rules.errors import Refusal, quote
from rules.language import tr
from rules.names import spelling

# A stat's name may have brackets of its own: Guard (Fighting (Brawl) 50).
_INSIDE = r"(?:[^()]|\([^()]*+\))*+"
_ENTRY = re.compile(rf"(?:\({_INSIDE}\)|[^,\n])+")
_FORMULA = re.compile(r"(.+?):((?:[^:()]|\([^:()]*+\))*+)", re.DOTALL)
_BRACKET = re.compile(rf"(.+?)\(({_INSIDE})\)", re.DOTALL)
_COUNTS = [
    re.compile(pattern, re.DOTALL | re.IGNORECASE)
    for pattern in (
        r"(?P<name>.+?)(?:\sx|×|\s\*)\s?(?P<count>\d{1,9})",
        r"(?P<count>\d{1,9})\s?(?:x\s|×)(?P<name>.+)",
    )
]
_RUN_TOGETHER = re.compile(r";|\s(?:and|&|\+)\s|(?<=>)\s*(?=<@)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read an entry."""

    name: str
    count: int | None = None
    bracket: str | None = None
    formula: str | None = None


def entries(typed: str) -> list[str]:
    """Split a list at the commas and new lines that are outside brackets."""
    return [entry.strip() for entry in _ENTRY.findall(typed) if entry.strip()]


def readings(entry: str, *, formulas: bool = True) -> list[Reading]:
    """The ways to read an entry, the most literal first, since a name may itself hold a colon."""
    found = [Reading(entry)]
    if formulas and (match := _FORMULA.fullmatch(entry)):
        found.append(Reading(match[1].strip(), formula=match[2].strip()))
    # The count may stand on either side of the bracket.
    found += _with_count(found[-1])
    if match := _BRACKET.fullmatch(found[-1].name):
        found.append(replace(found[-1], name=match[1].strip(), bracket=match[2].strip()))
    return found + _with_count(found[-1])


def run_together(name: str) -> list[str]:
    """The names in `Ann and Bo`, `Ann; Bo` or `@Ann @Bo`, for an entry that is nobody's name."""
    return [part.strip() for part in _RUN_TOGETHER.split(name) if part.strip()]


def counted(reading: Reading, name: str, taken: Container[str], most: int) -> list[str]:
    """The names that a count stands for: the lowest numbers whose spellings are not taken."""
    if not reading.count or reading.count > most:
        raise Refusal(
            tr(
                "The count of {reading} must be from 1 to {most}, not {count}.",
                reading=quote(reading.name),
                most=most,
                count=reading.count,
            )
        )
    # The number must fit within the limit on names too.
    names = (f"{name[: LONGEST_NAME - 4].rstrip()} {number}" for number in count(1))
    return list(
        islice((numbered for numbered in names if spelling(numbered) not in taken), reading.count)
    )


def _with_count(reading: Reading) -> list[Reading]:
    for pattern in _COUNTS:
        if reading.count is None and (match := pattern.fullmatch(reading.name)):
            return [replace(reading, name=match["name"].strip(), count=int(match["count"]))]
    return []
