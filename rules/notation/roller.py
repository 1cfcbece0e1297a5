"""Who typed some dice, and for what: all that decides which readings there are."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.errors import Refusal, quote
from rules.language import tr
from rules.notation.expression import Node, Pool, pools
from rules.notation.parsing import Rereader, Scan, Words


@dataclass(frozen=True)
class Roller:
    """What is costly to find is a function, since an ordinary roll never needs it.

    Attributes:
        ask: Puts a question, given each answer with its button's label, and returns the answer.
        words: The stats and macros that may be named.
        stats: The names of the stats that they have themselves.
        check_dice: The dice that a formula is added to, and then those of their game's own check.
        is_target: Whether some words are their game's name for a target, such as `Hard`.
        own_check: Their game has a check of its own.
        call: It is a call's roll, which is always a check if it begins with a stat.
        amount: It is an amount, which is no check and has no label.
        within: The macro that is being saved, if any.
    """

    ask: Callable[[str, Mapping[str, str]], str]
    words: Words
    stats: Callable[[], Collection[str]]
    check_dice: Callable[[], Sequence[Pool]]
    is_target: Callable[[str], bool] = lambda words: False
    own_check: bool = False
    call: bool = False
    amount: bool = False
    within: tuple[str, ...] = ()

    def which(self, typed: str, readings: Mapping[str, str]) -> str:
        """The reading that they meant."""
        return self.ask(
            tr("Nothing is rolled yet. What do you mean by {dice}?", dice=quote(typed)), readings
        )

    @cached_property
    def reader(self) -> Rereader:
        return Rereader(self.words)

    def scan(self, typed: str) -> Scan:
        """The dice that a text begins with."""
        return self.reader.afresh().scan(typed, self.within)

    def tried(self, typed: str) -> Scan | None:
        """A reading that might be offered, unless it cannot be read."""
        try:
            return self.scan(typed)
        except Refusal:
            return None

    def rolls_check_dice(self, node: Node) -> bool:
        """Whether the dice of a check are among an expression's."""
        return any(_covers(pool, own) for own in self.check_dice() for pool in pools(node))


def _covers(pool: Pool, own: Pool) -> bool:
    return pool.die == own.die and (pool.kept is None or pool.kept >= (own.kept or 1))
