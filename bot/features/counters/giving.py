"""From a typed gift or split to its card."""

from collections.abc import Sequence
from fractions import Fraction

from bot.cards.phrases import dots
from bot.core import amounts, consequences, counter_meanings, holders
from bot.core.actions import opening
from bot.core.actions.gift import Gift, Handed, Hands
from bot.core.actions.world import World
from bot.core.amounts import Amount
from bot.core.consequences import Rolled
from bot.core.holders import Holders
from bot.core.ledger import Ledger
from bot.features.counters import changing, secrecy
from bot.model.reply import Message, Reply, ShowCard
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.language import tr
from rules.notation.rolling import Budget

Takers = Sequence[tuple[Holders, Fraction]]


def giver(request: Request, typed: str | None) -> Holders:
    """Who gives, if the caller may give what is theirs."""
    if not (typed or things.owned(request, Sheet, request.caller.user)):
        raise Refusal(
            tr(
                "Say whom it is from. New loot goes into a party or the campaign first, with "
                "/counter change."
            )
        )
    source = one(request, typed)
    holders.permit(request, [source])
    return source


def one(request: Request, typed: str | None) -> Holders:
    """A single holder."""
    if len(found := holders.find(request, typed)) != 1:
        raise Refusal(tr("Name one holder. /counter split shares an amount among several."))
    return found[0]


def give(request: Request, kind: type[Gift], typed: str, source: Holders, to: Takers) -> Reply:
    """Hand amounts over: at once, unless a player gives to what is not a player's."""
    wanted, budget = amounts.read(request, typed), Budget()
    if any(amount.rounds or amount.each for amount in wanted):
        raise _not_a_gift()
    changing.within_reason(wanted, [source, *(group for group, _ in to)])
    names = [
        counter_meanings.name(request, each.name, [source], may_be_new=False) for each in wanted
    ]
    for name in names:
        secrecy.require_open(request, source, name)
    to = _as_meant(request, to, names)
    handed = [
        _handed(request, amount._replace(name=name), source, to, budget)
        for amount, name in zip(wanted, names, strict=True)
    ]
    waits = not request.gm and any(_needs_a_gm(request, group, names) for group, _ in to)
    gift = kind(
        giver=Hands.of(source),
        takers=tuple(Hands.of(group, share) for group, share in to),
        amounts=tuple(handed),
        offered=waits,
    )
    world = World.load(request, gift.things())
    gift.require_enough(world)
    if waits:
        return ShowCard(opening.open_with(request, gift, opening.Opening(), by_player=False).number)
    ledger = gift.worked_out(world)
    parties = [world.things[group.thing] for group in (source, *(group for group, _ in to))]
    hidden = [thing for thing in parties if holders.untold(request, thing)]
    for_gms_alone = len(hidden) == len(parties) or any(not thing.private for thing in hidden)
    if for_gms_alone or not ledger.changed():
        return changing.saved(request, ledger, dots(tr(kind.TITLE), gift.dice()))
    action = opening.open_with(request, gift, opening.Opening(), at_once=True)
    npcs = [row.line for row in ledger.rows if world.things[row.thing].private]
    note = Message(npcs, action.heading, overflow=tr("Press Details for all of it."))
    return ShowCard(action.number, note if npcs else None)


def _as_meant(request: Request, to: Takers, names: Sequence[str]) -> Takers:
    """The takers. Fame for a party is shared among its members, who alone can have any."""
    found = []
    for group, share in to:
        meant = [counter_meanings.party_or_members(request, group, name) for name in names]
        if any(each != meant[0] for each in meant):
            raise Refusal(
                tr(
                    "Some of that is for {party} and some for its members. Give it in parts.",
                    party=group.name,
                )
            )
        found += [(taker, share / len(meant[0])) for taker in meant[0]]
    return found


def _handed(
    request: Request, amount: Amount, source: Holders, to: Takers, budget: Budget
) -> Handed:
    name, holder = amount.name, holders.thing(request, source)
    if amount.sign < 0 or amount.maximum is not None or (amount.value is None and not amount.bare):
        raise _not_a_gift()
    changing.permit(request, [source], name)
    # A player is asked nothing about an NPC's stats.
    readable = [group for group, _ in to if request.gm or not holders.thing(request, group).private]
    was_stat = counter_meanings.from_stat(request, [source, *readable], name)
    ledger = Ledger({holder.id: holder})
    if was_stat is not None:
        ledger.make_counter(source, name, things.rulings(request), maximum=was_stat)
    if amount.value is None:
        return Handed(name=name, size=ledger.held(source, name), was_stat=was_stat)
    expression = consequences.size_of(request, amount.value, changing.roller(request, [source]))
    value = Rolled(expression, RandomDice(request.chance), budget)
    numbers = ledger.worths(source, expression.node, things.rulings(request))
    size = value.size(numbers, exact=name in holder.TALLIES)
    rolled = value.shared if holder.private else value.shared or size.working
    return Handed(name=name, size=size.value, rolled=rolled, was_stat=was_stat)


def _needs_a_gm(request: Request, taker: Holders, names: Sequence[str]) -> bool:
    """Whether it is not a player's, or is another player's sheet whose stat would be changed."""
    thing = holders.thing(request, taker)
    if not holders.players_of(request, thing):
        return True
    if isinstance(thing, Sheet) and thing.owner != request.caller.user:
        return any(map(thing.stat_called, names))
    return False


def _not_a_gift() -> Refusal:
    return Refusal(
        tr("Type what to hand over without a sign, like: Gold 30. A name alone means all of it.")
    )
