"""Ranks. The game's own list is not known to us, so a campaign may give its own."""

import re
from dataclasses import dataclass

from rules.errors import Refusal, listing, quote
from rules.language import marked_term, term, tr
from rules.names import fold

AVERAGE = marked_term("Average")
"""The lowest rank that may join a group."""
UNTRAINED = marked_term("Untrained")
"""The rank in a skill that is not on the sheet."""

_MOST = 20


@dataclass(frozen=True, slots=True)
class Ranks:
    """The ranks, from the lowest to the highest."""

    names: tuple[str, ...] = (
        UNTRAINED,
        marked_term("Poor"),
        AVERAGE,
        marked_term("Good"),
        marked_term("Expert"),
        marked_term("Master"),
    )

    @classmethod
    def parse(cls, typed: str) -> "Ranks":
        """Read a list with commas between the ranks."""
        names = tuple(" ".join(name.split()) for name in typed.split(",") if name.strip())
        if fold(AVERAGE) not in map(fold, names):
            usual = {fold(term(name)): name for name in cls().names}
            names = tuple(usual.get(fold(name), name) for name in names)
        keys = [fold(name) for name in names]
        worded = all(re.fullmatch(r"[^\W\d_][^\d:=;]{0,29}", name) for name in names)
        distinct = len({*keys, "bok", "none"}) == len(keys) + 2
        if not (worded and distinct and fold(AVERAGE) in keys and len(names) <= _MOST):
            raise Refusal(
                tr(
                    "List up to {most} different ranks, the lowest first, with commas between "
                    "them and {average} among them. Use no digits. The usual list is {usual}.",
                    most=_MOST,
                    average=term(AVERAGE),
                    usual=cls().worded(),
                )
            )
        return cls(names)

    def __str__(self) -> str:
        return ", ".join(self.names)

    def worded(self) -> str:
        """The list in the language that is spoken."""
        return ", ".join(map(term, self.names))

    def above_average(self, rank: str | None, who: str) -> int:
        """How far a rank is above Average. No rank is below them all."""
        keys = [fold(name) for name in self.names]
        if rank is not None and fold(rank) not in keys:
            raise Refusal(
                tr(
                    "{who} has the rank {rank}, which this campaign no longer has. Set it to "
                    "{names} with /sheet set.",
                    who=who,
                    rank=quote(term(rank)),
                    names=listing([term(rank) for rank in self.names], "or", _MOST),
                )
            )
        return (-1 if rank is None else keys.index(fold(rank))) - keys.index(fold(AVERAGE))
