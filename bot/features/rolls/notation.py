"""Dice notation, such as `4d6kh3 for the rum`: read and added up by d20, with our own dice."""

import re
import threading
from dataclasses import dataclass

import d20

from rules.dice import Dice, Die
from rules.errors import Refusal, quote
from rules.language import marked, tr
from rules.numbers import LARGEST, within

MOST_DICE = 1000
_ONE_AT_A_TIME = threading.Lock()
_MOST_SIFTED, _MOST_OPERATORS = 100, 6
_LIKE_DICE = re.compile(
    r"\b\d*d(\d|%)"  # more dice
    r"|[+*/]\s*\d| -\s*\d"  # more arithmetic
    r"|^(k|[kpd][hl]?|r[roa]?|e|m[ia]|x|plus|minus|times|keep|drop)\s*[<>]?\d"  # an operator
    r"|^(adv|dis|(dis)?advantage)\b",
    re.IGNORECASE,
)
_HOW = marked("Type dice like 2d6+3 or 4d6kh3, and then any label after a space.")


@dataclass
class _Source:
    """Stands in for the `random` module, which d20 would otherwise roll with."""

    dice: Dice
    rolled: int = 0

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        faces = range(start) if stop is None else range(start, stop, step)
        self.rolled += 1
        if self.rolled > MOST_DICE:
            raise Refusal(
                tr("One roll may take {most:,} dice at most, repeats included.", most=MOST_DICE)
            )
        die = Die(within(len(faces) if start <= LARGEST else start, tr("The sides of a die"), 1))
        return faces[self.dice.roll(die, "the roller", "die") - 1]


class _Working(d20.SimpleStringifier):  # type: ignore[misc]
    def _stringify(self, node: d20.Number) -> str:
        text: str = super()._stringify(node)
        return text if node.kept or "dropped" in text else tr("{typed} dropped", typed=text)


def rolled(typed: str, times: int, dice: Dice) -> tuple[str, list[tuple[int, str]]]:
    """The label, and each repeat's total and working."""
    text = re.sub(r"(?<![^\W\d])D(?=[\d%])", "d", typed.replace("−", "-").replace("×", "*"))
    _ONE_AT_A_TIME.acquire()
    original, d20.expression.random = d20.expression.random, _Source(dice)
    try:
        roller = d20.Roller(d20.RollContext(max_rolls=MOST_DICE + 1))
        tree = roller.parse(text, allow_comments=True)
        roller.context.max_rolls = _most_dice(tree)
        label = (tree.comment or "").strip()
        _require_words(label, spaced=text.removesuffix(label).endswith(" "))
        results = [roller.roll(tree, _Working()) for _ in range(times)]
        return label.lstrip("# "), [(each.total, each.result) for each in results]
    except d20.RollSyntaxError:
        raise Refusal(tr("I cannot read {typed}. {how}", typed=quote(typed), how=_HOW)) from None
    except (d20.RollError, ArithmeticError) as error:
        raise Refusal(
            tr(
                "I cannot roll {typed}: {rstrip}. {how}",
                typed=quote(typed),
                rstrip=str(error).rstrip("."),
                how=_HOW,
            )
        ) from None
    except RecursionError:
        raise Refusal(
            tr("Those dice have too many brackets or terms. Make them simpler.")
        ) from None
    finally:
        d20.expression.random = original
        _ONE_AT_A_TIME.release()


def _most_dice(tree: d20.ast.Node) -> int:
    """Each operator has d20 compare every die with every other, and a chain multiplies that."""
    nodes, operators, dice = [tree], 0, 0
    while nodes:
        node = nodes.pop()
        nodes += node.children
        operators += sum(len(each.sels) for each in getattr(node, "operations", ()))
        dice += node.num if isinstance(node, d20.ast.Dice) else 0
    if operators and (operators > _MOST_OPERATORS or dice > _MOST_SIFTED):
        raise Refusal(
            tr(
                "A roll that keeps, drops or rerolls may have {most} dice and {other} such "
                "steps at most. Roll it in parts.",
                most=_MOST_SIFTED,
                other=_MOST_OPERATORS,
            )
        )
    return 2 * _MOST_SIFTED if operators > 1 else MOST_DICE + 1


def _require_words(label: str, *, spaced: bool) -> None:
    """Whatever d20 cannot read it takes for a label, which would hide a slip such as 2d6+x."""
    if not label or (spaced and label[0] == "#"):
        return
    if not (spaced and label[0].isalpha()):
        raise Refusal(
            tr("I cannot read {label} in those dice. {how}", label=quote(label), how=_HOW)
        )
    if _LIKE_DICE.search(label):
        raise Refusal(
            tr(
                "{label} looks like part of the dice, but I cannot read it. Type them like "
                "2d6+3, 2d6*10, 4d6kh3 or, for advantage, 2d20kh1. If it is a label, put # "
                "before it.",
                label=quote(label),
            )
        )
