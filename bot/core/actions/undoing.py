"""Undoing an action or an edit."""

import re
from collections.abc import Sequence

from bot.core import journal, losses, sheets
from bot.core.actions import replay
from bot.core.actions.kind import kinds
from bot.core.actions.rounds import InRounds
from bot.model.action import Action, State
from bot.model.effects import by_thing
from bot.model.entry import Entry, words_for_edit
from bot.model.sheet import Sheet
from bot.store import actions, entries
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.language import marked, tr
from rules.names import fold

NOTHING = marked("There is nothing like that to undo here. /history lists what there is.")

_LABEL = re.compile(r"([^\d#]*)#? ?(\d{1,9})(?: .*)?")


def number_of(typed: str) -> int:
    """Read `14` or `#14`, perhaps followed by the words that autocomplete offered."""
    found = _LABEL.fullmatch(" ".join(typed.split()))
    if not found or found[1].strip():
        raise Refusal(
            tr("{typed} is not an action. Type its number, such as 14.", typed=quote(typed))
        )
    return int(found[2])


def edit_of(typed: str) -> int | None:
    """The id in `edit 9` or `modification 9`, if that is what was typed."""
    found = _LABEL.fullmatch(" ".join(typed.split()))
    return int(found[2]) if found and fold(found[1]) in words_for_edit() else None


def edit(request: Request, entry: int) -> Entry:
    """An edit that the caller may see. Actions' entries have ids too, but nobody types those."""
    found = entries.by_id(request, entry)
    if not found or found.play or (found.secret and not request.gm):
        raise Refusal(
            tr(
                "There is no edit {entry} here. /history lists the edits and the actions.",
                entry=entry,
            )
        )
    return found


def entry_of(request: Request, typed: str) -> Entry:
    """The entry of `14` or of `edit 9`."""
    request.require_gm(tr("Only a GM may undo."))
    entry = edit_of(typed)
    return of_action(request, number_of(typed)) if entry is None else edit(request, entry)


def by_id(request: Request, entry: int) -> Entry:
    """An entry that the caller may undo."""
    request.require_gm(tr("Only a GM may undo."))
    if found := entries.by_id(request, entry):
        return found
    raise Refusal(tr(NOTHING))


def of_action(request: Request, number: int) -> Entry:
    """The entry of a confirmed action, if the caller may undo it."""
    request.require_gm(tr("Only a GM may undo."))
    action = actions.get(request, number)
    if found := entries.of_action(request, number):
        return found
    raise Refusal(
        tr(
            "#{number} is {state}, so there is nothing to undo.",
            number=number,
            state=tr(action.state),
        )
    )


def undo(request: Request, entry: Entry, later: list[Entry]) -> None:
    """Undo an entry, and first the `later` ones that stand in its way."""
    request.require_gm(tr("Only a GM may undo."))
    if entry.undone:
        raise Refusal(tr("{label} has already been undone.", label=entry.label))
    request = request.with_secrecy(entry.secret, cause=tr("undoing {entry}", entry=entry.label))
    take_back(request, [entry, *later])
    keep_in_step(request, entry)
    # Undoing the making of a holder deletes it. Storing it again has the journal ask about that.
    changed = [request.unit.things[key] for key in request.unit.changed]
    holding = losses.found(request, [thing for thing in changed if thing.gone])
    journal.edit(
        request, tr("Counters"), list({loss.thing.id: loss.thing for loss in holding}.values())
    )


def take_back(request: Request, chain: Sequence[Entry], *, corrected: bool = False) -> None:
    """Undo some entries, the last first. The first may be one that is being `corrected`."""
    undone: list[Action] = []
    for each in reversed(chain):
        # Other cards must not learn what a secret action did from its being taken back.
        journal.take_back(request.with_secrecy(each.secret, request.cause), each)
        if each.play:
            action = actions.get(request, each.play.action)
            action = action.revised(state=State.UNDONE, closed=request.stamp)
            undone.insert(0, actions.put(request, action))
    for tag, kind in kinds(request.registry).items():
        if issubclass(kind, InRounds):
            rounds = [action for action in undone if action.kind == tag]
            kind.reopen(request, rounds, undone[0] if corrected else None)


def keep_in_step(request: Request, undone: Entry) -> None:
    """Bring along what came after an entry that was undone: an NPC's copies, a fleet's ships."""
    # A correction played with what its first action had, so anything since that came after it.
    while undone.play and replay.as_it_was(
        request, action := actions.get(request, undone.play.action)
    ):
        first = replay.corrected(request, action)
        if not first or first.id >= undone.id:
            break
        undone = first
    since = (
        later
        for later in entries.touching(request, request.unit.changed, undone.id)
        if not later.undone
    )
    added = by_thing(effect for later in since for effect in later.effects if effect.before is None)
    pairs = [(change.was, request.unit.things[key]) for key, change in request.unit.changed.items()]
    npcs = [
        now
        for was, now in pairs
        if isinstance(was, Sheet) and isinstance(now, Sheet) and now.entries() != was.entries()
    ]
    tidied = [
        now.after_undo(was, {effect.path for effect in added[now.id]})
        for was, now in pairs
        if now.id in added
    ]
    journal.edit(request, tr("Kept together"), tidied)
    journal.edit(request, tr("Stand-ins"), sheets.with_copies(request, npcs))
