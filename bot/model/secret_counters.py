"""The counters that a GM keeps from the players, such as a clock."""

from collections.abc import Mapping

from bot.model.base import Id
from bot.model.purse import Purse
from bot.model.thing import Thing
from rules.errors import Refusal
from rules.language import tr


class SecretCounters(Thing):
    """The secret counters `of` one holder.

    They are a secret thing, and no part of their holder, so that whatever reads a sheet, a party
    or the campaign cannot give them away.
    """

    TAG = "secret-counters"
    FAMILY = "set of secret counters"
    MOST = 10**6

    of: Id
    purse: Purse = Purse()

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        return self.purse.written()

    def check(self) -> None:
        super().check()
        if not self.secret or self.owner:
            raise Refusal(tr("{name} must be secret, and no player's.", name=self.name))
