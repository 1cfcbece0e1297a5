"""The sorts of option that kinds of action are made of."""

from collections.abc import Callable

from bot.core import lookup, members, prompts, stats
from bot.core.actions.kind import ActionKind
from bot.core.actions.option import Option
from bot.core.actions.world import World
from bot.core.prompts import Prompt
from bot.model.rulings import one_of
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store.request import Request
from rules.formula import Formula
from rules.language import marked, marked_term, term, tr
from rules.numbers import LARGEST, whole, written

_YES_OR_NO = (marked_term("yes"), marked_term("no"), "true", "false")


def number(label: str, about: str, form: str, low: int = -LARGEST, high: int = LARGEST) -> Option:
    """An option for a whole number, or None."""

    def read(request: Request, setup: ActionKind, typed: str) -> int | None:
        return whole(typed, tr(label), low, high) if typed else None

    return Option(label, Prompt(about), read, lambda _, value: written(value), int, form=form)


def flag(label: str, about: str, form: str) -> Option:
    """An option for yes or no, and by default no."""

    def read(request: Request, setup: ActionKind, typed: str) -> bool:
        return bool(typed) and one_of(typed, tr(label), _YES_OR_NO) in {"yes", "true"}

    return Option(
        label, Prompt(about), read, lambda _, value: term("yes") if value else "", bool, form=form
    )


def word(label: str, about: str, form: str, words: tuple[str, ...]) -> Option:
    """An option for one of a few words, or None."""

    def read(request: Request, setup: ActionKind, typed: str) -> str | None:
        return one_of(typed, tr(label), words) if typed else None

    return Option(
        label, Prompt(about, choices=words), read, lambda _, value: term(value), form=form
    )


def formula(
    label: str,
    about: str,
    form: str,
    system: type[Sheet],
    check: Callable[[Formula], Formula] = lambda formula: formula,
) -> Option:
    """An option for a formula with its stats' full names, or None."""

    def read(request: Request, setup: ActionKind, typed: str) -> str | None:
        return str(check(stats.formula(request, system, typed))) if typed else None

    return Option(label, Prompt(about, prompts.formula_of(system)), read, _formula, form=form)


def character(label: str, about: str, form: str | None, system: type[Sheet]) -> Option:
    """An option for one character's id: by default, the caller's active one."""

    def read(request: Request, setup: ActionKind, typed: str) -> int:
        return members.one(request, system, typed, label.lower()).id

    return Option(
        label,
        Prompt(about, prompts.name_of(system)),
        read,
        _name,
        form=form,
        term=False,
        sheet=True,
    )


def roller(form: str, system: type[Sheet]) -> Option:
    """The option for the character who rolls a check."""
    return character(
        marked("Character"), marked("Who rolls. Default: your active character"), form, system
    )


def thing(label: str, about: str, family: type[Thing]) -> Option:
    """An option for the id of the thing that the action is about."""

    def read(request: Request, setup: ActionKind, typed: str) -> int:
        return lookup.find(request, family, typed).id

    return Option(
        label, Prompt(about, prompts.name_of(family)), read, _name, required=True, term=False
    )


def _formula(world: World, text: str) -> str:
    return Formula.of(text).worded()


def _name(world: World, thing: int) -> str:
    return world.things[thing].name
