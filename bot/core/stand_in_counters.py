"""The counters of stand-ins: what a new one starts with, and what one in the scene keeps."""

from collections.abc import Sequence
from typing import TypeVar

from bot.cards.phrases import dots
from bot.core import questions
from bot.core.stats import StatReader
from bot.model.purse import Purse
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.model.thing import NEW
from bot.store import things
from bot.store.request import Request
from rules.language import tr

S = TypeVar("S", bound=Sheet)


def issued(request: Request, model: Sheet) -> Purse:
    """What a stand-in like `model` comes on with.

    That is its counters with a maximum, refilled, and any others of the NPC that it is counted
    from. What a fellow has been paid is theirs alone, or copying them would make more of it.
    """
    purse = model.purse.only(model.purse.maxima).refilled()
    if model.copy_of is None or model.copy_of == NEW:
        return purse
    source = things.by_ids(request, [model.copy_of]).get(model.copy_of)
    if not isinstance(source, Sheet):
        return purse
    unlimited = {
        name: value
        for name, value in source.purse.values.items()
        if name not in source.purse.maxima and not purse.spelt(name)
    }
    return purse.updated(values=purse.values | unlimited)


def with_bracket(request: Request, system: type[S], sheets: Sequence[S], typed: str) -> list[S]:
    """Set what stands in brackets. Those already in the scene keep their wounds, or it asks."""
    as_typed = StatReader.of(request, system).set_each(sheets, typed)
    kept, doubtful = [], []
    for old, new in zip(sheets, as_typed, strict=True):
        stored = request.unit.things.get(old.id)
        names = _overwritten(old.purse, new.purse) if stored and not stored.gone else []
        purse = new.purse
        for name in names:
            purse = purse.holding(name, old.purse.values[name], old.purse.maxima.get(name, 0))
        kept.append(new.updated(purse=purse))
        unclear = [name for name in names if not _only_refills(old.purse, new.purse, name)]
        if unclear:
            was, now = old.purse.written(), new.purse.written()
            changes = (f"{name} {was[name]} → {now.get(name, tr('none'))}" for name in unclear)
            doubtful.append(Line(old.name, dots(*changes)))
    if not doubtful:
        return kept
    why = tr("These are in the scene already, with other counters than you typed.")
    choices = {"keep": tr("Keep what they have"), "set": tr("Set them as typed")}
    return kept if questions.ask(request, why, choices, doubtful) == "keep" else as_typed


def _overwritten(old: Purse, new: Purse) -> list[str]:
    """The counters that would change, but for full ones that just get another maximum."""
    was, now = old.written(), new.written()
    return [
        name
        for name in was
        if was[name] != now.get(name) and not (old.is_full(name) and new.is_full(name))
    ]


def _only_refills(old: Purse, new: Purse, name: str) -> bool:
    """Whether what was typed is just how they came on, as `HP 7/7` is for one who has 3/7."""
    return new.is_full(name) and old.maxima.get(name) == new.maxima[name]
