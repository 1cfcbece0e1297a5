"""From a roll as it was typed to the check that one sheet makes of it.

This is the one place that chooses between a game's own check and plain dice.
"""

from typing import Any, NamedTuple

from bot.core import game_checks
from bot.core.dice import DICE, Expression
from bot.core.game_checks import GameCheck
from bot.model.base import Frozen, Number
from bot.model.rulings import Rulings, Setting
from bot.model.sheet import Sheet
from rules.check import Asked, Check
from rules.errors import Refusal, listing, quote
from rules.language import term, tr
from rules.notation import expression
from rules.notation.expression import Amount, Edge, Node, stats_in
from rules.numbers import within
from rules.plain import Rescaled, dice_check
from rules.scales import BARE, Scale, Target

_EDGES = {Edge.ADVANTAGE: 1, None: 0, Edge.DISADVANTAGE: -1}


class Choice(Frozen):
    """What a player chose to roll with.

    Attributes:
        edge: Advantages less disadvantages.
        extra: A bonus that is more than a number, such as `1d4`.
    """

    bonus: Number = 0
    edge: Number = 0
    extra: Expression | None = None


class Aim(NamedTuple):
    """What one roll is held against.

    Attributes:
        target: A number, or a game's name for one.
        sign: How a total must compare with it, if that was typed.
        scale: What takes the place of the target and of any game's ladder, such as bands.
    """

    target: Amount | str | None = None
    sign: str = ""
    scale: Scale | None = None

    @property
    def under(self) -> bool:
        return self.sign.startswith("<")


NO_AIM = Aim()
NO_CHOICE = Choice()


def game_of(roll: Expression, system: type[Sheet] | None, rulings: Rulings) -> GameCheck | None:
    """The check of a game, if it has one and the roll leaves the dice to it."""
    if system and roll.is_check and stats_in(roll.node):
        return game_checks.of(system, rulings)
    return None


def settings(roll: Expression, system: type[Sheet], rulings: Rulings) -> list[Setting[Any]]:
    """The house rulings that a roll rests on."""
    if game := game_of(roll, system, rulings):
        return list(game.settings)
    return [DICE] if roll.is_check else []


def at_once(roll: Expression, sheet: Sheet | None, rulings: Rulings) -> Check:
    """The check of a roll that has nothing but what was typed. A bare number is just that."""
    game = game_of(roll, type(sheet) if sheet else None, rulings)
    if not (sheet and game):
        usual = roll.is_check and bool(stats_in(roll.node))
        return dice_check(roll.ready(rulings), sheet.numbers if sheet else {}, usual=usual)
    if game.usage.needs_target:
        raise Refusal(
            tr(
                "A check in {game} needs a difficulty. Use the game's own check command, or /call.",
                game=tr(sheet.GAME),
            )
        )
    return _of_game(game, roll, sheet, rulings, NO_AIM, NO_CHOICE)


def called(roll: Expression, sheet: Sheet, rulings: Rulings, aim: Aim, choice: Choice) -> Check:
    """The check of a member who is called to roll. Even a bare number gets dice."""
    if game := game_of(roll, type(sheet), rulings):
        return _of_game(game, roll, sheet, rulings, aim, choice)
    roll = roll.updated(edge=_better_or_worse(_EDGES[roll.edge] + choice.edge))
    node = _helped(roll.ready(rulings, always=True, under=aim.under), choice, under=aim.under)
    return dice_check(node, sheet.numbers, _scale(aim, sheet), usual=roll.is_check)


def _of_game(
    game: GameCheck, roll: Expression, sheet: Sheet, rulings: Rulings, aim: Aim, choice: Choice
) -> Check:
    edge = _EDGES[roll.edge] + choice.edge
    if edge and not game.usage.most_edge:
        raise Refusal(
            tr(
                "{game} has no advantage or disadvantage. Add a number instead.",
                game=tr(sheet.GAME),
            )
        )
    node = expression.plus(roll.node, choice.extra.node) if choice.extra else roll.node
    fixed, dice = expression.apart(node)
    target = None if aim.scale else _target(game, aim, sheet)
    asked = Asked(expression.as_formula(fixed), target, choice.bonus, dice, edge)
    check = game.make(sheet, asked, rulings)
    if aim.scale is None:
        return check
    if not check.has_total:
        raise Refusal(
            tr(
                "{name} would make the check of {game}, which has no total to compare, add or "
                "put in order. Type the dice too, as in 1d20 + Nerve.",
                name=sheet.name,
                game=tr(sheet.GAME),
            )
        )
    return Rescaled(check, aim.scale)


def _target(game: GameCheck, aim: Aim, sheet: Sheet) -> int | None:
    """The number that a game is given as its target."""
    names = game.usage.targets
    if aim.target is None:
        return None
    if isinstance(aim.target, str) and aim.target in names:
        return names[aim.target]
    if names:
        choices = listing([term(name) for name in names], "or")
        raise Refusal(
            tr("The target of {name}'s check must be {names}.", name=sheet.name, names=choices)
        )
    if aim.sign:
        raise Refusal(
            tr(
                "{name} would make the check of {game}, whose target has no sign. Leave it out, or "
                "type the dice too, as in 1d20 + Nerve.",
                name=sheet.name,
                game=tr(sheet.GAME),
            )
        )
    return within(int(_number(aim.target, sheet)), tr("The target"))


def _scale(aim: Aim, sheet: Sheet) -> Scale:
    if aim.scale or aim.target is None:
        return aim.scale or BARE
    return Target(aim.sign or ">=", _number(aim.target, sheet))


def _number(target: Amount | str, sheet: Sheet) -> Amount:
    if isinstance(target, str):
        raise Refusal(
            tr(
                "{target} is no target for {name}'s roll. Type a number.",
                target=quote(term(target)),
                name=sheet.name,
            )
        )
    return target


def _better_or_worse(edge: int) -> Edge | None:
    """Plain dice are rolled twice at most, however many advantages are left over."""
    if not edge:
        return None
    return Edge.ADVANTAGE if edge > 0 else Edge.DISADVANTAGE


def _helped(node: Node, choice: Choice, *, under: bool) -> Node:
    """A roll with a player's bonus. A bonus helps, so it comes off a total that must stay under."""
    bonus = expression.terms(choice.extra.node) if choice.extra else []
    if choice.bonus:
        bonus.append(("+" if choice.bonus > 0 else "-", expression.Number(str(abs(choice.bonus)))))
    if under:
        bonus = [("-" if sign == "+" else "+", part) for sign, part in bonus]
    return expression.of_terms(expression.terms(node) + bonus) if bonus else node
