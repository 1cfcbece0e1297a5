"""From a roll as it was typed to the check that one sheet makes of it.

This is the one place that chooses between a game's own check and plain dice.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.core import game_checks
from bot.core.dice import DICE, Expression
from bot.core.game_checks import GameCheck
from bot.model.base import Frozen, Number
from bot.model.rulings import Rulings, Setting
from bot.model.sheet import Sheet
from rules.check import Asked, Check
from rules.errors import Refusal, listing, quote
from rules.gamefile import typed
from rules.language import term, tr
from rules.notation import expression
from rules.notation.expression import Amount, Comparison, Edge, Node, stats_in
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


def game_of(
    roll: Expression,
    system: type[Sheet] | None,
    rulings: Rulings,
    aim: Aim = NO_AIM,
    *,
    called: bool = False,
) -> GameCheck | None:
    """The check of a game, if it has one and the roll stands for it.

    Args:
        roll: What was typed.
        system: The game of the roller's sheet, if they have one.
        rulings: The campaign's.
        aim: Its target. Typed dice stay plain if that has a sign which the game cannot take.
        called: It is a call's roll, which is never just a sum.
    """
    game = game_checks.of(system, rulings) if system else game_checks.without_sheet(rulings)
    if not game:
        return None
    if not game.file:
        return game if roll.is_check and stats_in(roll.node) else None
    if roll.is_check:
        is_score = called or roll.on_check or stats_in(roll.node) or typed.is_formula(roll.node)
        return game if is_score else None
    if aim.sign and not typed.takes_sign(game.file, aim.sign):
        return None
    aimed = aim.target is not None
    return game if typed.rolls_its_dice(game.file, roll.node, aimed=aimed) else None


def numbers(node: Node, sheet: Sheet | None, rulings: Rulings) -> Mapping[str, int]:
    """What plain dice read of a sheet. Under a file, that is what its stats count as."""
    if not sheet:
        return {}
    game = game_checks.of(type(sheet), rulings)
    if not (game and game.file):
        return sheet.numbers
    worths = game.file.worths(sheet.numbers)
    read = {name: worths.of(name) for name in stats_in(node)}
    return {name: worth for name, worth in read.items() if name not in worths.absent}


def settings(roll: Expression, system: type[Sheet], rulings: Rulings) -> list[Setting[Any]]:
    """The house rulings that a roll rests on."""
    if game := game_of(roll, system, rulings):
        return list(game.settings)
    return [DICE] if roll.is_check else []


def at_once(roll: Expression, sheet: Sheet | None, rulings: Rulings, aim: Aim = NO_AIM) -> Check:
    """The check of a roll with no card. A bare number is a file's score, or else just that."""
    system = type(sheet) if sheet else None
    if isinstance(roll.node, Comparison) and aim.target is not None:
        raise two_targets()
    if rulings.game and (compared := typed.comparison(roll.node)):
        left = roll.updated(text=str(compared.left))
        its_aim = Aim(compared.number, compared.sign)
        game = game_of(left, system, rulings, its_aim)
        # 3 >= 2 is a sum, whatever the game.
        has_check = not left.is_check or stats_in(left.node)
        if game and game.file and has_check and typed.takes_sign(game.file, compared.sign):
            roll, aim = left, its_aim
    game = game_of(roll, system, rulings, aim)
    if not game:
        return plain(roll, sheet, rulings, aim)
    if game.usage.needs_target and aim.target is None and not game.file:
        raise Refusal(
            tr(
                "A check in {game} needs a difficulty. Give it as target.",
                game=game.title,
            )
        )
    return _of_game(game, roll, sheet, rulings, aim, NO_CHOICE)


def plain(roll: Expression, sheet: Sheet | None, rulings: Rulings, aim: Aim = NO_AIM) -> Check:
    """A roll that is no game's check, whatever it looks like."""
    node = roll.ready(rulings, under=aim.under)
    usual = roll.is_check and bool(stats_in(roll.node))
    return dice_check(node, numbers(node, sheet, rulings), _scale(aim, sheet), usual=usual)


def called(roll: Expression, sheet: Sheet, rulings: Rulings, aim: Aim, choice: Choice) -> Check:
    """The check of a member who is called to roll. Even a bare number gets dice."""
    if game := game_of(roll, type(sheet), rulings, aim, called=True):
        return _of_game(game, roll, sheet, rulings, aim, choice)
    roll = roll.updated(edge=_better_or_worse(_EDGES[roll.edge] + choice.edge))
    node = _helped(roll.ready(rulings, always=True, under=aim.under), choice, under=aim.under)
    return dice_check(node, numbers(node, sheet, rulings), _scale(aim, sheet), usual=roll.is_check)


def asked(
    game: GameCheck, roll: Expression, sheet: Sheet | None, aim: Aim, choice: Choice
) -> Asked:
    """What a roll asks of the game whose check it is."""
    edge = _EDGES[roll.edge] + choice.edge
    if edge and not game.usage.most_edge:
        raise Refusal(
            tr("{game} has no advantage or disadvantage. Add a number instead.", game=game.title)
        )
    node = roll.node
    if game.file and not roll.is_check:
        node = typed.without_its_dice(game.file, node)
    if choice.extra and game.file:
        # All of a player's bonus is a bonus, even a stat, and even beside a bare score.
        fixed, dice = expression.apart(node)
        dice = expression.plus(dice, choice.extra.node) if dice else choice.extra.node
    else:
        fixed, dice = expression.apart(
            expression.plus(node, choice.extra.node) if choice.extra else node
        )
    if aim.target is None:
        words = roll.label if roll.words is None else roll.words
        # `Listen Hard` asks for a Hard check.
        aim = aim._replace(target=game_checks.target_among(game.usage.targets, words))
    target = None if aim.scale else _target(game, aim, sheet)
    return Asked(expression.as_formula(fixed), target, choice.bonus, dice, edge)


def two_targets() -> Refusal:
    """The refusal of a comparison that cannot be a roll's target."""
    return Refusal(tr("Give one target, such as 15 or <= 12: in the roll, or as target."))


def _of_game(
    game: GameCheck,
    roll: Expression,
    sheet: Sheet | None,
    rulings: Rulings,
    aim: Aim,
    choice: Choice,
) -> Check:
    check = game.make(sheet, asked(game, roll, sheet, aim, choice), rulings)
    if aim.scale is None:
        return check
    if not check.has_total:
        raise Refusal(
            tr(
                "{name} would make the check of {game}, which has no total to compare, add or "
                "put in order. Type the dice too, as in 1d20 + Nerve.",
                name=_name(sheet),
                game=game.title,
            )
        )
    return Rescaled(check, aim.scale)


def _target(game: GameCheck, aim: Aim, sheet: Sheet | None) -> int | None:
    """The number that a game is given as its target."""
    names = game.usage.targets
    if aim.target is None:
        return None
    if isinstance(aim.target, str) and aim.target in names:
        return names[aim.target]
    if names:
        choices = listing([term(name) for name in names], "or")
        raise Refusal(
            tr("The target of {name}'s check must be {names}.", name=_name(sheet), names=choices)
        )
    if aim.sign and not (game.file and typed.takes_sign(game.file, aim.sign)):
        raise Refusal(
            tr(
                "{name} would make the check of {game}, whose target has no sign. Leave it out, or "
                "type the dice too, as in 1d20 + Nerve.",
                name=_name(sheet),
                game=game.title,
            )
        )
    return within(int(_number(aim.target, sheet)), tr("The target"))


def _scale(aim: Aim, sheet: Sheet | None) -> Scale:
    if aim.scale or aim.target is None:
        return aim.scale or BARE
    return Target(aim.sign or ">=", _number(aim.target, sheet))


def _number(target: Amount | str, sheet: Sheet | None) -> Amount:
    if isinstance(target, str):
        raise Refusal(
            tr(
                "{target} is no target for {name}'s roll. Type a number.",
                target=quote(term(target)),
                name=_name(sheet),
            )
        )
    return target


def _name(sheet: Sheet | None) -> str:
    return sheet.name if sheet else tr("the roller")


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
