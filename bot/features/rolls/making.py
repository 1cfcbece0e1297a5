"""The checks that some typed rolls stand for, for /roll and /odds alike."""

import re
from collections.abc import Iterator, Sequence

from bot.core import checks
from bot.core.checks import NO_AIM
from bot.core.dice import Expression
from bot.core.targets import Wanted
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from rules.check import Check
from rules.language import marked_term, term
from rules.notation.expression import pools, rolled_side, stats_in

DAMAGE = marked_term("damage")


def each(
    rolls: Sequence[Expression], wanted: Wanted, sheet: Sheet | None, rulings: Rulings
) -> Iterator[Check]:
    """A target is for the first roll alone, and a number after a roll is just that.

    So `1d20+5 to hit; 4 damage` is one check against the target, and a 4.
    """
    after_a_roll = False
    for place, roll in enumerate(rolls):
        is_number = not (pools(roll.node) or stats_in(roll.node) or roll.edge or roll.on_check)
        if is_number and after_a_roll:
            yield checks.plain(roll, sheet, rulings)
        else:
            aim = NO_AIM if place else wanted.aim(sheet, rulings)[0]
            yield checks.at_once(roll, sheet, rulings, aim)
        after_a_roll = after_a_roll or not is_number


def with_damage(dice: str, damage: str | None) -> str:
    """Typed dice with their damage as a second roll, which is labelled so unless it has words."""
    if not (damage := " ".join((damage or "").split())):
        return dice
    has_words = "#" in damage or re.search(r"\d +[^\W\d]", damage)
    return f"{dice}; {damage}" if has_words else f"{dice}; {damage} # {term(DAMAGE)}"


def names_stats(rolls: Sequence[Expression], wanted: Wanted) -> bool:
    """Whether they cannot be rolled without a sheet."""
    return bool(wanted.stats) or any(stats_in(roll.node) for roll in rolls)


def may_follow_file(rolls: Sequence[Expression], rulings: Rulings) -> bool:
    """Whether a file's check may be among them, which reads and changes any sheet that there is."""
    if not rulings.game:
        return False
    sides = (roll.updated(text=str(rolled_side(roll.node))) for roll in rolls)
    return any(checks.game_of(side, None, rulings, checks.Aim(0)) for side in sides)
