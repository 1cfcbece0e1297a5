"""The grammar of lists: `Ann: Dexterity + Gunnery, Guard x3 (Strength 5, Nerve 4)`."""

import re
from dataclasses import dataclass, replace

from rules.errors import Refusal, quote

_ENTRY = re.compile(r"(?:\([^()]*\)|[^,\n])+")
_FORMULA = re.compile(r"(.+?):([^:()]*)", re.DOTALL)
_BRACKET = re.compile(r"(.+?)\(([^()]*)\)", re.DOTALL)
_COUNT = re.compile(r"(.+?)(?:\sx|×|\s\*)\s?(\d{1,9})", re.DOTALL | re.IGNORECASE)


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


def readings(entry: str) -> list[Reading]:
    """The ways to read an entry, the most literal first, since a name may itself hold a colon."""
    found = [Reading(entry)]
    if match := _FORMULA.fullmatch(found[-1].name):
        found.append(Reading(match[1].strip(), formula=match[2].strip()))
    if match := _BRACKET.fullmatch(found[-1].name):
        found.append(replace(found[-1], name=match[1].strip(), bracket=match[2].strip()))
    if match := _COUNT.fullmatch(found[-1].name):
        found.append(replace(found[-1], name=match[1].strip(), count=int(match[2])))
    return found


def counted(reading: Reading, most: int) -> int:
    """How many an entry stands for."""
    if reading.count is not None and not 1 <= reading.count <= most:
        raise Refusal(
            f"The count of {quote(reading.name)} must be from 1 to {most}, not {reading.count}."
        )
    return reading.count or 1


def numbered(name: str, number: int) -> str:
    """The name of one of a count, kept within the limit on names."""
    return f"{name[:60].rstrip()} {number}"
