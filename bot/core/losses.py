"""Nothing that someone holds is lost unless they were asked.

Every change passes `settled` on its way into the journal, whichever command made it. What it would
drop is moved to the campaign or given up in the same entry, so one undo brings all of it back, and
whatever is deleted holds nothing. A secret counter is no loot, and one that is hidden is not lost.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar, cast

from bot.cards import counters, signs
from bot.cards.phrases import dots
from bot.core import questions
from bot.model.party import Party
from bot.model.purse import Purse
from bot.model.report import Line
from bot.model.rulings import RULINGS_ID, CampaignSheet
from bot.model.secret_counters import SecretCounters
from bot.model.sheet import Sheet
from bot.model.thing import NEW, Thing
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.language import tr
from rules.names import fold

T = TypeVar("T", bound=Thing)

MOVE, GIVE_UP = "move", "drop"


class Loss(NamedTuple):
    """What a thing, or a `part` of it such as a ship, would no longer hold."""

    thing: Thing
    part: str
    amounts: Mapping[str, int]

    @property
    def holder(self) -> str:
        return self.part or self.thing.shown_name


def settled(request: Request, changed: Sequence[T]) -> tuple[list[T], tuple[Line, ...]]:
    """Ask about what a change would lose. Give the things to store, and lines on what went where.

    If anything is moved, the campaign comes after the things that were given, unless it is one.
    """
    lost = found(request, changed)
    if not lost:
        return list(changed), ()
    # A player's gift to the campaign waits for a GM, so it cannot be part of their edit.
    agreed = not request.gm and _agreed(request, lost)
    moved = not agreed and ask(request, lost, may_move=request.gm) == MOVE
    kept = {loss.thing.id: loss.thing for loss in lost}
    for loss in lost:
        kept[loss.thing.id] = _emptied(kept[loss.thing.id], loss)
    stored: list[Thing] = [kept.get(thing.id, thing) for thing in changed]
    if moved:
        if all(thing.id != RULINGS_ID for thing in stored):
            stored.append(things.campaign_sheet(request))
        stored = [
            thing.updated(purse=_with_all(thing.purse, lost))
            if isinstance(thing, CampaignSheet)
            else thing
            for thing in stored
        ]
    return cast("list[T]", stored), tuple(_told(request, lost, moved=moved))


def found(request: Request, changed: Sequence[Thing]) -> list[Loss]:
    """What would be lost if these things were stored."""
    before = things.by_ids(request, [thing.id for thing in changed if thing.id != NEW])
    dropped = [
        (thing, part, purse)
        for thing in changed
        if thing.id in before and not isinstance(thing, SecretCounters)
        for part, purse in _dropped(before[thing.id], thing).items()
        if any(purse.values.values())
    ]
    has_gauges = any(purse.maxima for _, _, purse in dropped)
    goods = _goods(request) if has_gauges else set()
    hidden = {thing.of: thing.purse for thing in changed if isinstance(thing, SecretCounters)}
    lost = []
    for thing, part, purse in dropped:
        amounts = {
            name: value
            for name, value in purse.values.items()
            if value
            and not _is_gauge(thing, purse, name, goods)
            and not (thing.id in hidden and hidden[thing.id].spelt(name))
        }
        if amounts:
            lost.append(Loss(thing, part, amounts))
    return lost


def ask(request: Request, lost: Sequence[Loss], *, may_move: bool) -> str:
    """Whether to `MOVE` these to the campaign, or to `GIVE_UP` on them."""
    return questions.answer_to(request, _question(request, lost, may_move=may_move))


def _agreed(request: Request, lost: Sequence[Loss]) -> bool:
    """Whether a player, who was offered a gift to the campaign instead, has given these up."""
    return questions.given(request, _question(request, lost, may_move=True)) == GIVE_UP


def _question(request: Request, lost: Sequence[Loss], *, may_move: bool) -> questions.Question:
    choices = {GIVE_UP: tr("Give it up")}
    if may_move and _campaign_can_take(request, lost):
        choices = {MOVE: tr("Move it to the campaign"), **choices}
    totals: Counter[str] = Counter()
    for loss in lost:
        totals.update(loss.amounts)
    why = tr(
        "That would lose {amounts}. Nothing has changed yet, and /counter give can hand it to "
        "someone.",
        amounts=listing(_worded(totals)),
    )
    lines = [Line(loss.holder, dots(*_worded(loss.amounts))) for loss in lost]
    if going := dict.fromkeys(loss.thing.name for loss in lost if loss.thing.gone):
        lines.append(
            Line(
                text=tr("About to be deleted or dismissed: {names}", names=listing(list(going))),
                gap=True,
            )
        )
    return questions.Question(why, choices, lines, harmful=GIVE_UP)


def among(changes: Iterable[Line]) -> list[Line]:
    """Those of an entry's changes that say what was moved or given up."""
    return [line for line in changes if line.sign == signs.CARGO]


def _dropped(old: Thing, new: Thing) -> dict[str, Purse]:
    """The counters that a change takes out of play, by part."""
    if new.gone:
        return new.purses()
    if old.gone:
        return {}
    left, dropped = new.purses(), {}
    for part, purse in old.purses().items():
        staying = left[part].values if part in left else {}
        if names := purse.values.keys() - staying.keys():
            dropped[part] = purse.only(names)
    return dropped


def _goods(request: Request) -> set[str]:
    """The counters that a player, a party or the campaign holds with no maximum."""
    keepers: list[Sheet | Party] = [
        *things.owned(request, Sheet),
        *things.of_family(request, Party),
    ]
    purses = (things.campaign_sheet(request).purse, *(keeper.purse for keeper in keepers))
    return {fold(name) for purse in purses for name in purse.values if name not in purse.maxima}


def _is_gauge(thing: Thing, purse: Purse, name: str, goods: set[str]) -> bool:
    """Whether a counter says how a character is, as HP 12/20 does, and not what they have."""
    return isinstance(thing, Sheet) and name in purse.maxima and fold(name) not in goods


def _emptied(thing: Thing, loss: Loss) -> Thing:
    if not thing.gone:
        return thing
    purse = thing.purses()[loss.part]
    for name in loss.amounts:
        purse = purse.holding(name, 0) if name in purse.maxima else purse.without(name)
    return thing.with_purses({loss.part: purse})


def _with_all(purse: Purse, lost: Iterable[Loss]) -> Purse:
    """A purse with everything added, even past a maximum."""
    values = dict(purse.values)
    spelt = {fold(name): name for name in values}
    for loss in lost:
        for name, amount in loss.amounts.items():
            own = spelt.setdefault(fold(name), name)
            values[own] = values.get(own, 0) + amount
    return purse.updated(values=values)


def _campaign_can_take(request: Request, lost: Sequence[Loss]) -> bool:
    if any(loss.thing.id == RULINGS_ID for loss in lost):
        return False
    try:
        _with_all(things.campaign_sheet(request).purse, lost).check()
    except Refusal:
        return False
    return True


def _told(request: Request, lost: Iterable[Loss], *, moved: bool) -> Iterator[Line]:
    for loss in lost:
        if loss.thing.secret and not request.secret:
            continue
        amounts = dots(loss.part, *_worded(loss.amounts))
        text = (
            tr("{amounts} moved to the campaign", amounts=amounts)
            if moved
            else tr("{amounts} given up", amounts=amounts)
        )
        # By this lead the journal knows whose line it is, and keeps an NPC's from the players.
        yield Line(f"{loss.thing.shown_name}:", text, sign=signs.CARGO)


def _worded(amounts: Mapping[str, int]) -> list[str]:
    return [f"{name} {counters.amount(value)}" for name, value in amounts.items()]
