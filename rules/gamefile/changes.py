"""What an outcome or a helper's cost does to counters: `Stress +1, Heat +1d4`."""

import re
from dataclasses import dataclass

from rules.errors import Refusal, quote
from rules.language import term, tr
from rules.notation.expression import Comparison, Node, Number, stats_in
from rules.notation.parsing import Reader
from rules.notation.vocabulary import SIGNS
from rules.numbers import whole

_CHANGE = re.compile(r"(.+?) ?([-+]) ?((?:[\d(]|d\d).*)", re.IGNORECASE)


@dataclass(frozen=True)
class Change:
    """An amount that is added (`sign` 1) or taken (−1). The sign is for all of the amount."""

    counter: str
    sign: int
    amount: Node

    @property
    def fixed(self) -> int | None:
        """What it adds, if that is a plain number."""
        return self.sign * int(self.amount.value) if isinstance(self.amount, Number) else None

    def worded(self) -> str:
        return f"{term(self.counter)} {'+' if self.sign > 0 else '−'}{self.amount}"

    def __str__(self) -> str:
        """As /counter change takes it."""
        return f"{self.counter} {'+' if self.sign > 0 else '-'}{self.amount}"


def read_changes(text: str) -> tuple[Change, ...]:
    """Read changes with commas between them."""
    entries = re.split("[,;]", " ".join(text.translate(SIGNS).split()))
    return tuple(_change(entry.strip()) for entry in entries)


def _change(entry: str) -> Change:
    unreadable = Refusal(
        tr(
            "I cannot read the change {change}. Write a counter, a sign, and a number or dice, "
            "such as Stress +1.",
            change=quote(entry),
        )
    )
    if not (found := _CHANGE.fullmatch(entry)):
        raise unreadable
    counter, sign, written = found.groups()
    scan = Reader(None).expression(written, ())
    amount = scan.roll.node
    if scan.rest or stats_in(amount) or isinstance(amount, Comparison):
        raise unreadable
    if isinstance(amount, Number):
        whole(amount.typed, tr("An amount"), 0)
    return Change(counter, 1 if sign == "+" else -1, amount)
