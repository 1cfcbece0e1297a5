"""The sorts of option that kinds of action are made of."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.core import lookup, members, prompts, stats
from bot.core.actions.kind import ActionKind
from bot.core.actions.option import IN_A_MENU, MOST_PICKS, Option, Picks
from bot.core.actions.world import World
from bot.core.prompts import Prompt
from bot.model.naming import is_list_word
from bot.model.rulings import one_of
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import names, things
from bot.store.request import Request
from rules.formula import Formula
from rules.language import marked, marked_term, term, tr
from rules.names import Names, natural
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


def word(
    label: str, about: str, form: str, words: tuple[str, ...], meanings: Mapping[str, str] = {}
) -> Option:
    """An option for one of a few words, or None. Its menu gives their `meanings`."""

    def read(request: Request, setup: ActionKind, typed: str) -> str | None:
        return one_of(typed, tr(label), words) if typed else None

    return Option(
        label,
        Prompt(about, choices=words),
        read,
        lambda _, value: term(value),
        form=form,
        picks=Picks(lambda *_: {word: term(word) for word in words}, about=meanings),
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

    prompt = Prompt(about, prompts.formula_of(system))
    return Option(label, prompt, read, _formula, form=form, picks=stat_picks(system, " + "))


def stat_picks(system: type[Sheet], joint: str = "") -> Picks:
    """A menu of the stats of a game."""

    def choices(request: Request, setup: ActionKind) -> dict[str, str]:
        return {stat: term(stat) for stat in in_order(stats.known(request, system))}

    return Picks(choices, joint)


def in_order(known: Names) -> list[str]:
    """Stats in the order of the words that are shown for them, and not of their aliases."""
    return sorted(known.containing(""), key=lambda stat: natural(term(stat)))


def needed(option: Option, about: str) -> Option:
    """An option that a card waits for, described anew."""
    return replace(option, required=True, prompt=replace(option.prompt, about=about))


def seldom(option: Option) -> Option:
    """An option that few cards need, and whose menu so comes last."""
    assert option.picks
    return replace(option, picks=replace(option.picks, seldom=True))


def character(label: str, about: str, form: str | None, system: type[Sheet]) -> Option:
    """An option for one character's id: by default the caller's active one, if they have one."""

    def read(request: Request, setup: ActionKind, typed: str) -> int | None:
        if not (typed or setup.AT_ONCE or things.owned(request, system, request.caller.user)):
            return None
        return members.one(request, system, typed, label.lower()).id

    return replace(someone(label, about, form, system), read=read)


def someone(
    label: str, about: str, form: str | None, system: type[Sheet], *, foe: bool = False
) -> Option:
    """An option for one character's id, or None. A player's menu for a `foe` has known NPCs."""

    def read(request: Request, setup: ActionKind, typed: str) -> int | None:
        return members.one(request, system, typed, label.lower()).id if typed else None

    def choices(request: Request, setup: ActionKind) -> dict[str, str]:
        found = names.choices(request, system, (), IN_A_MENU, npcs=foe)
        return {f'"{name}"' if is_list_word(name) else name: name for _, name in found}

    return Option(
        label,
        Prompt(about, prompts.name_of(system)),
        read,
        _name,
        form=form,
        term=False,
        sheet=True,
        picks=Picks(choices),
    )


def roller(form: str, system: type[Sheet]) -> Option:
    """The option for the character who rolls a check."""
    return character(
        marked("Character"), marked("Who rolls. Default: your active character"), form, system
    )


def thing(label: str, about: str, family: type[Thing]) -> Option:
    """An option for the id of the thing that the action is about: by default, the only one."""

    def read(request: Request, setup: ActionKind, typed: str) -> int | None:
        if not typed and len(names.of_family(request, family)) > 1:
            return None
        return lookup.named_or_only(request, family, typed).id

    def choices(request: Request, setup: ActionKind) -> dict[str, str]:
        return {name: name for name in names.matching(request, family, "", MOST_PICKS)}

    prompt = Prompt(about, prompts.name_of(family))
    return Option(label, prompt, read, _name, required=True, term=False, picks=Picks(choices))


def _formula(world: World, text: str) -> str:
    return Formula.of(text).worded()


def _name(world: World, thing: int) -> str:
    return world.things[thing].name
