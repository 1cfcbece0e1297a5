"""Saved actions: a card's choices, kept under a name."""

from collections.abc import Iterable, Mapping

from pydantic import Field, JsonValue

from bot.cards.phrases import dots
from bot.core import journal, lookup, members, stand_ins
from bot.core.actions import opening, replay, wording
from bot.core.actions.kind import ActionKind, kinds, setup_of
from bot.core.actions.opening import LONGEST_TASK, Opening
from bot.core.actions.roster import Roster
from bot.core.actions.world import World
from bot.core.journal import Saved
from bot.model.action import Action
from bot.model.party import Lineup, Seat
from bot.model.thing import Thing
from bot.store import actions, entries
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.language import tr


class SavedAction(Lineup):
    """An action, ready to open. It is a GM's preparation, so players are never told of it."""

    TAG = "saved"
    FAMILY = "saved action"
    HINT = "Save one from a card with /action save."

    secret: bool = True
    kind: str
    setup: dict[str, JsonValue] = Field(alias="draft")
    task: str = Field(default="", max_length=LONGEST_TASK)
    opens_secret: bool = False

    @property
    def unpacked(self) -> ActionKind:
        if self.kind not in kinds(self.registry):
            raise Refusal(
                tr(
                    "{name} is of a kind that I do not know, {kind}.",
                    name=self.name,
                    kind=quote(self.kind),
                )
            )
        return kinds(self.registry)[self.kind].model_validate(self.setup)

    @property
    def about(self) -> str:
        return dots(tr(self.unpacked.TITLE), self.task, self.opens_secret and tr("secret"))

    def refers(self) -> Iterable[int]:
        return filter(None, self.unpacked.things())

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        return {
            tr("opens"): self.about,
            tr("with"): wording.terms(self.unpacked, World(0, things)) or tr("no numbers"),
        }


def save(request: Request, name: str, number: int) -> Saved[SavedAction]:
    """Save an action's choices, in place of any saved under that name."""
    request.require_gm(tr("Only a GM may save an action."))
    action = actions.get(request, number)
    if not kinds(request.registry)[action.kind].SAVED:
        raise Refusal(
            tr("#{number} is of a kind that cannot be repeated. Save another card.", number=number)
        )
    setup, entry = setup_of(request, action), entries.of_action(request, number)
    world: Mapping[int, Thing]
    if entry:
        world = replay.as_played(request, action, entry)
    else:
        world = replay.world_of(request, action, setup).things
    new = request.registry.installed(SavedAction)(
        name=name,
        kind=action.kind,
        setup=setup.model_dump(mode="json", exclude_defaults=True),
        task=action.task,
        opens_secret=action.secret,
        stand_ins=stand_ins.kept(
            world[thing_id] for thing_id in setup.things() if thing_id and thing_id in world
        ),
    )
    return journal.edit(request, tr("Action saved"), [lookup.in_place(request, new)])


def open_named(request: Request, name: str, given: Opening) -> Action:
    """Open a saved action, with its stand-ins as they were when it was saved."""
    request.require_gm(tr("Only a GM may open a saved action."))
    saved = lookup.find(request, SavedAction, name)
    request = request.with_secrecy(given.secret or saved.opens_secret)
    sheets = stand_ins.as_saved(request, saved)
    here = zip(sheets, stand_ins.bring_on(request, list(sheets.values())), strict=True)
    setup = saved.unpacked.with_sheets({old: new.id for old, new in here})
    if isinstance(setup, Roster):
        for field in setup.lists:
            setup = _with_everyone(request, setup, field)
    setup = setup.renewed(request)
    common = Opening(given.task or saved.task, given.now, given.rolled, request.secret)
    return opening.open_with(request, setup, common)


def _with_everyone(request: Request, roster: Roster, field: str) -> Roster:
    """Read a list's `everyone` anew, unless some of them had been taken off the card."""
    brought: list[Seat] = [seat for seat in getattr(roster, field) if seat.of_everyone]
    if not brought or len(brought) < brought[0].of_everyone:
        return roster
    today = [sheet.id for sheet in lookup.everyone(request, roster.SHEET) if not sheet.out]
    seats: list[Seat] = list(getattr(roster, field))
    there, after = set(roster.things()), seats.index(brought[-1]) + 1
    seats[after:after] = [brought[0].updated(sheet=sheet) for sheet in today if sheet not in there]
    count = sum(bool(seat.of_everyone) and seat.sheet in today for seat in seats)
    counted = (seat.updated(of_everyone=count) if seat.of_everyone else seat for seat in seats)
    roster = roster.updated(**{field: tuple(counted)})
    roster = roster.without(seat.sheet for seat in brought if seat.sheet not in today)
    members.within_limit(len(roster.seats))
    return roster
