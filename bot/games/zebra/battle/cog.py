"""/battle."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from discord.ext import commands

from bot.core import lookup, prompts, stats
from bot.core import members as lists
from bot.core.actions import seating
from bot.core.actions.world import World
from bot.core.prompts import Prompt
from bot.discord_io.commands import command, opens
from bot.games.zebra import weapons
from bot.games.zebra.battle import controls, moves
from bot.games.zebra.battle.actions import Battle
from bot.games.zebra.battle.moves import OpenRound
from bot.games.zebra.model import ZebraSheet
from bot.games.zebra.rounds import under_way
from bot.model.action import Action
from bot.model.naming import proper_name
from bot.model.party import Seat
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
    battles = (action for action in actions.latest(request, 100) if action.kind == Battle.TAG)
    found = [action for action in battles if sight.reads_card(request, action)]
    if not found:
        raise Refusal(tr("There has been no battle lately. Name the members instead."))
    here = (action for action in found if action.place.channel == request.caller.channel)
    action = next(here, found[0])
    battle = Battle.of(request, action)
    return action, battle.field(World.load(request, battle.things(), action.number)).names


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
        moves.change(
            request,
            current,
            [sheet for sheet in listed if sheet.id in current.field.standing] or listed,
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
                "A side, or a new name. Default: their squad's, or else NPCs join the opponents",
                complete_side,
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
        seats = tuple(seat.updated(formula=seat.formula or formula) for seat in seats)
        if side:
            battle, place = _side(battle, world, side)
            arriving = {place: list(seats)}
        else:
            arriving = _by_side(request, battle.field(world).listed, seats)
        for place, newcomers in arriving.items():
            seating.seat(request, action, battle, battle.lists[place], newcomers)
            action = actions.get(request, action.number)
            battle = Battle.of(request, action)
        return ShowCard(action.number, say(tr("Added.")))

    @command()
    def end(self, request: Request) -> Reply:
        """GM: end the battle now, without playing its open round."""
        return controls.end(request, _open_round(request).action.number)


def _open_round(request: Request, sheets: Sequence[Sheet] = ()) -> OpenRound:
    """The open round with these fighters, or this channel's latest, or the only one."""
    found = [card for card in under_way(request, Battle) if sight.reads_card(request, card)]
    found = [card for card in found if not card.correction] or found
    found = [card for card in found if sheets and sheets[0].id in card.watching] or found
    found = [card for card in found if card.place.channel == request.caller.channel][-1:] or found
    if not found:
        raise Refusal(tr("No battle is under way. /battle start begins one."))
    if found[1:]:
        numbers = listing([f"#{card.number}" for card in found])
        raise Refusal(
            tr(
                "{numbers} are all under way. Ask me in the channel of the one that you mean.",
                numbers=numbers,
            )
        )
    return OpenRound.of(request, found[0].number)


def _by_side(
    request: Request, sides: Sequence[Sequence[Sheet]], seats: Sequence[Seat]
) -> dict[int, list[Seat]]:
    """Where newcomers go: to most of their squad, or else with any NPC to the opponents."""
    fellows: dict[str, Counter[int]] = {}
    for side, sheets in enumerate(sides):
        for sheet in sheets:
            fellows.setdefault(sheet.squad or sheet.name, Counter())[side] += 1
    sheets = [lookup.by_id(request, Sheet, seat.sheet) for seat in seats]
    strangers = [sheet for sheet in sheets if (sheet.squad or sheet.name) not in fellows]
    found: dict[int, list[Seat]] = {}
    for seat, sheet in zip(seats, sheets, strict=True):
        if squad := fellows.get(sheet.squad or sheet.name):
            [(side, _)] = squad.most_common(1)
        else:
            side = int(any(stranger.private for stranger in strangers))
        found.setdefault(side, []).append(seat)
    seated = {sheet.id for side in sides for sheet in side}
    # A side that would get nobody new is not refused, if another does get someone.
    news = {
        side: arriving
        for side, arriving in found.items()
        if any(seat.formula or seat.sheet not in seated for seat in arriving)
    }
    return news or found or {0: []}


def _side(battle: Battle, world: World, typed: str) -> tuple[Battle, int]:
    """The side that is meant, which may be a new one."""
    known = {name: side for side, name in battle.field(world).names.items()}
    names = Names("", known)
    if found := names.exact(typed) or next(iter(names.beginning(typed)), None):
        return battle, known[found]
    free = next((side for side in range(len(battle.lists)) if side not in known.values()), None)
    if free is None:
        raise Refusal(
            tr("A battle has four sides at most. Choose {sides}.", sides=listing(list(known), "or"))
        )
    return battle.updated(names=battle.names | {free: proper_name(typed)}), free
