"""Deleting a holder that a player may delete, and so may leave to the campaign."""

from fractions import Fraction

from bot.core import edits, losses
from bot.core.actions import opening
from bot.core.actions.gift import Gift, Handed, Hands
from bot.model.reply import Reply, ShowCard
from bot.model.rulings import RULINGS_ID
from bot.model.thing import Thing
from bot.store.request import Request


def delete(request: Request, thing: Thing, *fellows: Thing) -> Reply:
    """Delete a sheet, a squad or a party. What a player leaves to the campaign waits for a GM."""
    lost = [] if request.gm else losses.found(request, [thing.updated(gone=True)])
    owes = any(amount < 0 for loss in lost for amount in loss.amounts.values())
    if not lost or owes or losses.ask(request, lost, may_move=True) == losses.GIVE_UP:
        return edits.removed(request, thing, *(fellow.updated(gone=True) for fellow in fellows))
    amounts = [Handed(name=name, size=Fraction(size)) for name, size in lost[0].amounts.items()]
    gift = Gift(
        giver=Hands(thing=thing.id),
        takers=(Hands(thing=RULINGS_ID),),
        amounts=tuple(amounts),
        offered=True,
        deletes=request.caller.user,
    )
    return ShowCard(opening.open_with(request, gift, opening.Opening(), by_player=False).number)
