"""Parting `HP -2d6, Gold +30, HP 12/20, Prone, Rope none` into names and values."""

import re
from typing import NamedTuple

from bot.core import lists, questions
from bot.model.purse import LARGEST_COUNT, MOST_COUNTERS
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.language import tr
from rules.numbers import signed, within

_DIE = r"[dw][\d%]"
_BEFORE_THE_VALUE = re.compile(
    r"\s*[:=]\s*"
    rf"|\s*(?=\+|-\s*(?:[\d(]|{_DIE}))|\s+(?=-)"  # a sign, but not the hyphen of Half-life
    rf"|\s+(?=\d)(?!\d+ (?!{_DIE})[^\W\d_])"  # a number, but not that of Level 1 slots
    r"|\s+(?=\((?![^\W\d_][^()+*/\d]*\)))"  # a bracket, but not that of Fighting (Brawl)
    rf"|\s+(?={_DIE}|none$)",
    re.IGNORECASE,
)
_NAME_LAST = re.compile(r"([-+]?\s*\d\S*) (\D.*)")
_GAUGE = re.compile(r"(\d{1,18}) ?/ ?(\d{1,18}|none)", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d)[, \u00a0\u202f](?=\d{3}\b)")
_POINT_OR_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:\.\d{3})+(?![\d.])")
_EACH = re.compile(r"(.*\d.*) (?:each|chacune?)", re.IGNORECASE)
_ROUNDS = re.compile(
    r"(\D+?)(?: for| pendant| pour)?(?: ?[:=(] ?| )"
    rf"((?:\d|{_DIE}).*?) ?(?:rounds?|rnds?|rds?|turns?|tours?)\)?",
    re.IGNORECASE,
)
_LONGEST = 150


class Amount(NamedTuple):
    """What is to be done to one counter or condition.

    Attributes:
        sign: 1 adds, −1 takes away and 0 sets.
        value: A number or dice. With None it is removed, unless it is `bare` or has `rounds`.
        maximum: A new one. 0 takes it off.
        bare: Only a name was typed: a condition, or in a gift all of a counter.
        rounds: It is a condition, and any value is its rounds.
        each: Its dice are rolled anew for each holder.
    """

    name: str
    sign: int = 0
    value: str | None = None
    maximum: int | None = None
    bare: bool = False
    rounds: bool = False
    each: bool = False


def read(request: Request, typed: str) -> list[Amount]:
    """Part a list of amounts into names and values."""
    entries = lists.entries(_THOUSANDS.sub("", re.sub("[−–—]", "-", typed)).replace(";", ","))
    if not 0 < len(entries) <= MOST_COUNTERS or max(map(len, entries)) > _LONGEST:
        raise unreadable(typed)
    return [_settled(request, _one(" ".join(entry.split()))) for entry in entries]


def unreadable(typed: str) -> Refusal:
    """The refusal of an entry."""
    return Refusal(
        tr(
            "I cannot read {amount}. Type amounts like: HP -2d6, Gold +30, HP 12/20, Rope none, "
            "Prone, Blessed 3 rounds.",
            amount=quote(typed),
        )
    )


def _one(entry: str) -> Amount:
    if each := _EACH.fullmatch(entry):
        return _one(each[1])._replace(each=True)
    if lasting := _ROUNDS.fullmatch(entry):
        return Amount(lasting[1], value=lasting[2], rounds=True)
    if not entry[0].isalpha() and (last := _NAME_LAST.fullmatch(entry)):
        value, name = last[1], last[2]
    elif gap := _BEFORE_THE_VALUE.search(entry, 1):
        name, value = entry[: gap.start()], entry[gap.end() :]
    else:
        return Amount(entry, bare=True)
    if value.lower() == "none":
        return Amount(name)
    if number := _POINT_OR_THOUSANDS.search(value):
        raise Refusal(
            tr(
                "In {number}, the point could mark thousands or a fraction. Type {whole}, or "
                "fewer decimals.",
                number=number[0],
                whole=number[0].replace(".", ""),
            )
        )
    if gauge := _GAUGE.fullmatch(value):
        most = 0 if gauge[2].isalpha() else within(int(gauge[2]), tr("A maximum"), 1, LARGEST_COUNT)
        return Amount(name, 0, gauge[1], most)
    # The sign is for all that follows it: -2d6+3 is a loss of 2d6+3.
    sign = {"+": 1, "-": -1}.get(value[:1], 0)
    size = value[1:].lstrip() if sign else value
    if not size or size[0] in "+-":
        raise unreadable(entry)
    return Amount(name, sign, size)


def _settled(request: Request, amount: Amount) -> Amount:
    """Ask whether the minus of `HP -3 -2` is for the whole sum, or only for its first number."""
    typed = (amount.value or "").replace(" ", "")
    if amount.sign >= 0 or not re.fullmatch(r"\d{1,9}([-+]\d{1,9})+", typed):
        return amount
    first, *others = map(int, re.findall(r"[-+]?\d+", typed))
    readings = (sum(others) - first, -sum(others) - first)
    choices = {str(change): f"{amount.name} {signed(change)}" for change in readings}
    why = tr("Which do you mean by {amount}?", amount=quote(f"{amount.name} -{amount.value}"))
    change = int(questions.ask(request, why, choices))
    return amount._replace(sign=-1 if change < 0 else 1, value=str(abs(change)))
