"""What a game file's outcomes and costs do to counters, as part of an action."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from bot.core import holders
from bot.core.actions.kind import Resolution
from bot.core.actions.world import World
from bot.core.ledger import Ledger, for_the_gm
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.check import Outcome
from rules.dice import Dice, Label
from rules.gamefile.changes import Change
from rules.gamefile.game import FileOutcome
from rules.notation.rolling import THE_ROLLER, roll


class Aftermath:
    """Gathers an action's changes, and then makes those to one counter as one."""

    def __init__(self, world: World, dice: Dice) -> None:
        self._world, self._dice = world, dice
        self._amounts: Counter[tuple[int, str]] = Counter()

    def of_roll(self, roller: Sheet | None, outcome: Outcome, leader: Sheet | None = None) -> None:
        """Note what one outcome does to its roller, to the campaign, and to any leader."""
        if not isinstance(outcome, FileOutcome):
            return
        who = roller.label if roller else THE_ROLLER
        self.add(roller, outcome.roller, Label(who, who, "roller"))
        self.add(self._world.campaign, outcome.campaign, Label(who, who, "campaign"))
        self.add(leader, outcome.leader, Label(who, who, "leader"))

    def add(self, holder: Thing | None, changes: Iterable[Change], who: str) -> None:
        """Note some changes, rolling any dice in them under a label of their own."""
        if not holder or holder.gone:
            return
        for change in changes:
            rolled = roll(change.amount, self._dice, who=Label(who, who, change.counter))
            self._amounts[holder.id, change.counter] += change.sign * max(int(rolled.total), 0)

    def added_to(self, resolution: Resolution) -> Resolution:
        """A result with the changes made and told. Those to an NPC are told only to a GM."""
        if not self._amounts:
            return resolution
        ledger = Ledger({key: self._world.things[key] for key, _ in self._amounts})
        public: list[Line] = []
        every: list[Line] = []
        for (key, name), amount in self._amounts.items():
            holder = self._world.things[key]
            self._start(ledger, holder, name)
            ledger.add(holders.of(holder), name, Fraction(amount))
            row = ledger.rows[-1]
            every.append(for_the_gm(row, holder.name) if holder.private else row.line)
            if not holder.private:
                public.append(row.line)
        report = resolution.report
        report = report.updated(
            lines=(*report.lines, *public), details=(*(report.details or report.lines), *every)
        )
        changed = [*resolution.changed, *ledger.changed()]
        return Resolution(
            report, changed, resolution.offers, [*resolution.stopped, *ledger.stopped]
        )

    def _start(self, ledger: Ledger, holder: Thing, name: str) -> None:
        """Give a holder a counter that it lacks: from its stat of that name, or as a new sheet."""
        group, game = holders.of(holder), self._world.rulings.game
        ledger.make_counter(group, name, self._world.rulings, maximum=False)
        counter = game.counter(name) if game else None
        if counter and not ledger.purse(group.each[0]).spelt(name):
            ledger.set(group, name, Fraction(counter.start or 0), counter.maximum)
