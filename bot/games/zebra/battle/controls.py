"""My move, a GM's Moves…, and the end of a battle."""

from collections.abc import Sequence

from bot.cards.phrases import by_squad, roll_call
from bot.core.actions import changes, confirming
from bot.core.actions.answers import opened
from bot.core.controls import Controls
from bot.games.zebra import healing, weapons
from bot.games.zebra.battle import moves
from bot.games.zebra.battle.actions import Battle
from bot.games.zebra.battle.moves import OpenRound
from bot.games.zebra.model import ZebraSheet
from bot.games.zebra.verbs import BATTLE_END, BATTLE_HEAL, MOVES, MY_MOVE
from bot.model.action import Action
from bot.model.reply import Control, Message, ShowCard, picked, say
from bot.model.report import Line
from bot.store import actions, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import marked, term, tr
from rules.zebra.targets import Move

CONTROLS = Controls()

# The numbers are stored in buttons.
_MOVES = {1: Move.ATTACK, 2: Move.SHOOT, 3: Move.FLEE, 4: Move.WAIT}
_MOST_BUTTONS = 10


@CONTROLS.button(MY_MOVE)
def my_move(request: Request, number: int) -> Message:
    """The moves of the presser's fighter, or a choice of fighters if they have several."""
    current = OpenRound.of(request, number)
    listed = (sheet for side in current.field.listed for sheet in side)
    mine = [sheet for sheet in listed if sheet.owner == request.caller.user]
    standing = [sheet.id for sheet in mine if sheet.id in current.field.standing]
    if len(standing) == 1:
        return panel(request, standing, number)
    if not (standing or request.gm):
        if mine:
            raise current.why_not(mine[0])
        raise Refusal(tr("You have no fighter standing here. Press Join to take part."))
    return whose(request, number)


@CONTROLS.button(MOVES)
def whose(request: Request, number: int) -> Message:
    """A menu of the fighters that the caller may move, each squad as one."""
    current = OpenRound.of(request, number)
    choices: list[tuple[int, str]] = []
    for side in map(current.field.side, current.field.names):
        own = [sheet for sheet in side if request.gm or sheet.owner == request.caller.user]
        squads = by_squad([sheet.name for sheet in own], own, current.world.squads)
        choices += ((squad[0].id, label) for label, squad in squads)
    return say(
        tr("Whose move? /battle move takes any fighter by name."),
        panel.menu(tr("Fighters…"), (number,), choices),
    )


@CONTROLS.menu(MOVES)
def panel(request: Request, values: Sequence[int], number: int) -> Message:
    """One tap for each move or target."""
    current = OpenRound.of(request, number)
    sheets = _with_squad(current, values[0])
    sheet, stance = sheets[0], current.field.stances[sheets[0].id]
    if sheet.owner != request.caller.user:
        request.require_gm(
            tr("Only a GM may move {name}, who is not your character.", name=sheet.name)
        )
    weapon = weapons.tracked(current.world, current.field.standing[sheet.id].arms)
    this = (number, sheet.id)
    strike = stance.move if stance.move.strikes else Move.of(None, weapon)
    enemies = current.open_to(request, stance.side, strike)
    text = marked("Shoot {name}") if strike is Move.SHOOT else marked("Attack {name}")
    controls: list[Control] = [
        take_move.button(
            term(move).capitalize(),
            *this,
            code,
            0,
            style="primary" if move is stance.move else "secondary",
        )
        for code, move in _MOVES.items()
        if Move.of(move, weapon) is move
    ]
    targets = [(enemy.id, tr(text, name=enemy.name)) for enemy in enemies]
    if len(targets) <= _MOST_BUTTONS:
        controls += (take_move.button(label, *this, 0, target) for target, label in targets)
    else:
        controls.append(aim.menu(tr("Target…"), this, targets))
    controls.append(rearm.menu_of_names(tr("Weapon…"), this, weapons.every(request)))
    who = roll_call([fighter.name for fighter in sheets], current.world.squads)
    return Message([Line(who, term(weapon.name))], controls=controls)


@CONTROLS.button("move")
def take_move(request: Request, number: int, sheet: int, code: int, target: int) -> ShowCard:
    """Take the move, or the target, that was pressed."""
    current = OpenRound.of(request, number)
    targets = [current.world.get(ZebraSheet, target)] if target else []
    moves.change(request, current, _with_squad(current, sheet), _MOVES.get(code), targets)
    return ShowCard(number, say(tr("The card has the new move.")))


@CONTROLS.menu("move-target")
def aim(request: Request, values: Sequence[int], number: int, sheet: int) -> ShowCard:
    """Take the target that was picked."""
    return take_move(request, number, sheet, 0, values[0])


@CONTROLS.menu("move-weapon")
def rearm(request: Request, values: Sequence[int], number: int, sheet: int) -> ShowCard:
    """Take up the weapon that was picked."""
    current = OpenRound.of(request, number)
    weapon = weapons.find(request, picked(values, weapons.every(request)))
    moves.change(request, current, _with_squad(current, sheet), weapon=weapon)
    return ShowCard(number, panel(request, [sheet], number))


@CONTROLS.button(BATTLE_END)
def end(request: Request, number: int) -> ShowCard:
    """End a battle without playing its open round."""
    request.require_gm(tr("Only a GM may end a battle."))
    current = OpenRound.of(request, number)
    battle = current.battle.updated(ending=True)
    action = changes.refresh(request, current.action.with_card(typed_faces=None), battle)
    return opened(request, confirming.settle(request, action, battle, None))


@CONTROLS.menu(BATTLE_HEAL)
def heal(request: Request, values: Sequence[int], number: int) -> Message:
    """Heal one side of a battle, up to a level."""
    side, level = divmod(values[0], 10)
    return healing.heal(request, fighters(request, actions.get(request, number), side), level, None)


def fighters(request: Request, action: Action, side: int) -> list[ZebraSheet]:
    """Those of one side who are still there."""
    found = things.by_ids(request, Battle.of(request, action).side_ids()[side]).values()
    return [sheet for sheet in found if isinstance(sheet, ZebraSheet) and not sheet.gone]


def _with_squad(current: OpenRound, sheet_id: int) -> list[ZebraSheet]:
    """A standing fighter, with the rest of their squad on their side."""
    if not (fighter := current.field.standing.get(sheet_id)):
        raise Refusal(tr("That fighter is no longer standing. Look at the card again."))
    if not fighter.sheet.squad:
        return [fighter.sheet]
    return [
        sheet for sheet in current.field.side(fighter.side) if sheet.squad == fighter.sheet.squad
    ]
