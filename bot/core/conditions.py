"""Telling a condition from a counter, and from a slip. Where that is in doubt, it asks."""

import re
from collections.abc import Iterable, Sequence

from bot.core import amounts, counter_meanings, questions
from bot.core.amounts import Amount
from bot.core.holders import Holders
from bot.model.condition import holding
from bot.model.naming import proper_stat, unquoted
from bot.model.scene import SHARED, Scene
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.language import marked, term, tr
from rules.names import Names, fold

_USUAL = marked(
    "Blessed, Blinded, Charmed, Concentrating, Deafened, Frightened, Grappled, Hidden, "
    "Incapacitated, Invisible, Paralyzed, Petrified, Poisoned, Prone, Restrained, Stunned, "
    "Unconscious"
)


def usual() -> list[str]:
    """The conditions that most games have, in the language that is spoken. Any other will do."""
    return tr(_USUAL).split(", ")


def as_meant(request: Request, amount: Amount, among: Sequence[Holders]) -> Amount:
    """An amount under its full name, as a condition if it is one.

    It reads these holders, so the caller must be allowed to.
    """
    counters = counter_meanings.known(request, among)
    sheets = counter_meanings.sheets_among(request, among)
    borne = Names("", dict.fromkeys(name for sheet in sheets for name in holding(sheet.conditions)))
    known = Names("", dict.fromkeys([*borne.containing(""), *usual(), *_USUAL.split(", ")]))
    bare = unquoted(amount.name)
    condition = borne.exact(bare) or (None if counters.exact(bare) else known.exact(bare))
    if amount.bare or amount.rounds:
        name = condition or _new(request, amount.name, counters, known)
        return amount._replace(name=name, bare=False, rounds=True)
    if condition and amount.value is None:
        return amount._replace(name=condition)
    if condition and _means_rounds(request, amount, condition, counters):
        return amount._replace(name=condition, rounds=True)
    if amount.value is None and not counters.exact(bare) and (near := _near(borne, bare)):
        why = tr("By {name}, did you mean {full}?", name=quote(bare), full=near[0])
        return amount._replace(name=questions.ask(request, why, {name: name for name in near}))
    name = counter_meanings.name(request, amount.name, among, may_be_new=amount.value is not None)
    return amount._replace(name=name)


def ending_with(request: Request, scene: int) -> dict[int, tuple[str, ...]]:
    """The conditions that end with a scene, by bearer. The campaign's takes any that have none."""
    others = {other.id for other in things.of_family(request, Scene)} - {scene}
    ending = {
        sheet.id: tuple(
            name
            for name, condition in sheet.conditions.items()
            if condition.rounds
            and (condition.scene not in others if scene == SHARED else condition.scene == scene)
        )
        for sheet in things.with_conditions(request)
    }
    return {sheet: names for sheet, names in ending.items() if names}


def _new(request: Request, typed: str, counters: Names, known: Names) -> str:
    """The name of a condition that is neither borne nor usual. Quotes insist on it."""
    bare = unquoted(typed)
    if counter := counters.exact(bare):
        raise Refusal(
            tr(
                "{name} is a counter or a stat, so it cannot be a condition. Give it a number, "
                "like: {name} -1.",
                name=term(counter),
            )
        )
    if bare == typed and (re.search(r"\d", bare) or not bare[:1].isalpha()):
        raise amounts.unreadable(typed)
    name = proper_stat(bare)
    name = name[0].upper() + name[1:]
    if bare != typed:
        return name
    choices = {name: tr("New condition: {name}", name=name)}
    if near := _near(known, bare):
        why = tr(
            "By {name}, did you mean {full}? To take that off, type: {full} none.",
            name=quote(bare),
            full=near[0],
        )
        return questions.ask(request, why, {each: each for each in near} | choices)
    if near := _near(counters, bare):
        why = tr(
            "Is {name} a condition? If you meant {full}, give it a number, like: {full} -1.",
            name=quote(bare),
            full=term(near[0]),
        )
        questions.ask(request, why, choices)
    return name


def _near(names: Names, typed: str) -> list[str]:
    """The names that were perhaps meant: misspelt, only begun, or among other words."""
    listed = Names("", names.every())
    within = (names.exact(run) for run in _runs(re.split(r"[\s-]+", typed)))
    near = [*filter(None, within), *listed.misspelt(typed), *listed.beginning(typed)]
    return list(dict.fromkeys(near))[:3]


def _runs(words: Sequence[str]) -> Iterable[str]:
    for start in range(len(words)):
        yield from (" ".join(words[start:end]) for end in range(len(words), start, -1))


def _means_rounds(request: Request, amount: Amount, name: str, counters: Names) -> bool:
    """Ask what the number of `Blessed 3` is, unless there is a counter of that name."""
    if fold(amount.name) != fold(name) or counters.exact(name):
        return False
    choices = {"counter": tr("A counter called {name}", name=name)}
    if not amount.sign and amount.maximum is None:
        choices = {"rounds": tr("A condition, for so many rounds"), **choices}
    why = tr(
        "{name} looks like a condition. Type it alone, or like: {name} 3 rounds, {name} none.",
        name=name,
    )
    return questions.ask(request, why, choices) == "rounds"
