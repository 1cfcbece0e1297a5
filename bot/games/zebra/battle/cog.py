"""/battle."""

from collections.abc import Sequence
from typing import Annotated, cast

from discord.ext import commands

from bot.core import members as lists
from bot.core import prompts, stats
from bot.core.actions import seating
from bot.core.actions.kind import World, setup_of
from bot.core.prompts import Prompt
from bot.discord_io.commands import command, opens
from bot.games.zebra import weapons
from bot.games.zebra.battle import controls, moves
from bot.games.zebra.battle.actions import Battle
from bot.games.zebra.battle.moves import OpenRound
from bot.games.zebra.model import ZebraSheet
from bot.games.zebra.series import under_way
from bot.model.action import Action
from bot.model.naming import proper_name
from bot.model.reply import Reply, ShowCard, say
from bot.model.sheet import Sheet
from bot.store import actions, sight
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.language import tr
from rules.names import Names
from rules.numbers import within
from rules.zebra.targets import Move

_MEMBERS = prompts.members_of(ZebraSheet)
Mastery = Annotated[
    str | None,
    Prompt("Their formula. Default: as it is, or their side's", prompts.formula_of(ZebraSheet)),
]


def latest(request: Request) -> tuple[Action, dict[int, str]]:
    """The latest battle, this channel's if it has one, and the names of its sides."""
    found = [
        it
        for it in actions.latest(request, 100)
        if it.kind == Battle.TAG and sight.reads_card(request, it)
    ]
    if not found:
        raise Refusal(tr("There has been no battle lately. Name the members instead."))
    action = next((it for it in found if it.place.channel == request.caller.channel), found[0])
    battle = cast("Battle", setup_of(request, action))
    return action, battle.side_names(battle.world(request, action.number))


def complete_side(request: Request, typed: str) -> list[str]:
    """Complete the name of a side."""
    return Names("", latest(request)[1].values()).containing(typed)


class Battles(commands.GroupCog, name="battle"):
    """Zebra Island: a whole battle, one confirmation a round."""

    start = opens("start", Battle, "Start a battle. Each confirmed round opens the next")

    @command()
    def move(
        self,
        request: Request,
        move: Annotated[str, Prompt("It stands until it is changed", choices=tuple(Move))],
        members: Annotated[
            str | None, Prompt("Who. Default: your active character", _MEMBERS)
        ] = None,
        target: Annotated[
            str | None, Prompt("An enemy, or a squad. Default: as it is", _MEMBERS)
        ] = None,
        weapon: Annotated[
            str | None, Prompt("What to take up. Default: as it is", weapons.complete)
        ] = None,
        mastery: Mastery = None,
        bonus: Annotated[
            int | None, Prompt("GM: added to their checks until changed. Default: as it is")
        ] = None,
    ) -> Reply:
        """Choose what a fighter does, or for a GM a whole squad."""
        listed = lists.existing(request, ZebraSheet, members)
        current = _open_round(request, listed)
        standing = {it.id for it in current.standing()}
        moves.change(
            request,
            current,
            [it for it in listed if it.id in standing] or listed,
            Move(move),
            lists.existing(request, ZebraSheet, target) if target else (),
            weapons.find(request, weapon) if weapon else None,
            str(stats.formula(request, ZebraSheet, mastery)) if mastery else None,
            None if bonus is None else within(bonus, tr("Bonus")),
        )
        return ShowCard(current.action.number, say(tr("The card has the new move.")))

    @command()
    def add(
        self,
        request: Request,
        members: Annotated[str, Prompt("Like: Guard x4 (Dexterity 5, Sabre)", _MEMBERS)],
        side: Annotated[
            str | None,
            Prompt(
                "A side, or a name for a new one. Default: NPCs join the opponents", complete_side
            ),
        ] = None,
        mastery: Mastery = None,
    ) -> Reply:
        """GM: bring reinforcements into the battle."""
        request.require_gm(tr("Only a GM may add NPCs to an open card."))
        action, battle, world = _open_round(request)
        request = request.in_scene(action.scene)
        seats = lists.seats(request.with_secrecy(action.secret), ZebraSheet, members, battle.seated)
        formula = str(stats.formula(request, ZebraSheet, mastery)) if mastery else None
        place = int(any(request.unit.things[it.sheet].private for it in seats))
        if side:
            battle, place = _side(battle, world, side)
        seats = tuple(it.updated(formula=it.formula or formula) for it in seats)
        seating.seat(request, action, battle, battle.lists[place], seats)
        return ShowCard(action.number, say(tr("Added.")))

    @command()
    def end(self, request: Request) -> Reply:
        """GM: end the battle now, without playing its open round."""
        return controls.end(request, _open_round(request).action.number)


def _open_round(request: Request, sheets: Sequence[Sheet] = ()) -> OpenRound:
    """The open round with these fighters, or this channel's latest, or the only one."""
    found = [it for it in under_way(request, Battle) if sight.reads_card(request, it)]
    found = [it for it in found if not it.correction] or found
    found = [it for it in found if sheets and sheets[0].id in it.watching] or found
    found = [it for it in found if it.place.channel == request.caller.channel][-1:] or found
    if not found:
        raise Refusal(tr("No battle is under way. /battle start begins one."))
    if found[1:]:
        numbers = listing([f"#{it.number}" for it in found])
        raise Refusal(
            tr(
                "{numbers} are all under way. Ask me in the channel of the one that you mean.",
                numbers=numbers,
            )
        )
    return OpenRound.of(request, found[0].number)


def _side(battle: Battle, world: World, typed: str) -> tuple[Battle, int]:
    """The side that is meant, which may be a new one."""
    known = {name: side for side, name in battle.side_names(world).items()}
    names = Names("", known)
    if found := names.exact(typed) or next(iter(names.beginning(typed)), None):
        return battle, known[found]
    free = next((side for side in range(len(battle.lists)) if side not in known.values()), None)
    if free is None:
        raise Refusal(
            tr("A battle has four sides at most. Choose {sides}.", sides=listing(list(known), "or"))
        )
    return battle.updated(names=battle.names | {free: proper_name(typed)}), free
