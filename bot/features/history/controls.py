"""The pages of /history, and its export."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards import text
from bot.core import journal
from bot.core.actions import answers
from bot.core.controls import Controls, paged, turning
from bot.core.verbs import MANAGE
from bot.features.history import cards
from bot.files import packing
from bot.model.reply import Message, say
from bot.model.report import Line
from bot.store import entries, sight, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()

_PAGE = 6
EVERYTHING = 0
"""In place of a thing's id."""


@CONTROLS.button("history")
def listed(request: Request, about: int, page: int = 0) -> Message:
    """A page of the journal, the newest first."""
    found = entries.newest(request, about or None, page * _PAGE, _PAGE + 1)
    if not found:
        return say(tr("Nothing has happened yet that you could see here."))
    lines = [
        line for entry in found[:_PAGE] for line in cards.summary(journal.as_seen(request, entry))
    ]
    menu = picked.menu(
        tr("See one in full…"),
        (),
        [(entry.id, f"{entry.label} {entry.title}") for entry in found[:_PAGE]],
    )
    note = Message(lines, _title(request, about), controls=[menu], overflow=tr("See them in full."))
    return turning(note, len(found) > _PAGE, listed, about, page)


@CONTROLS.menu("entry")
def picked(request: Request, values: Sequence[int]) -> Message:
    """The entry that was picked."""
    return in_full(request, values[0])


@CONTROLS.button("entry")
def in_full(request: Request, entry_id: int, page: int = 0) -> Message:
    """An edit with every change, or an action's Details."""
    entry = entries.by_id(request, entry_id)
    if not entry or not sight.reads_entry(request, entry):
        raise Refusal(tr("There is no such entry that you could see. /history lists them."))
    if entry.play:
        return of_action(request, entry.play.action)
    return paged(
        f"{entry.title} ({entry.label})",
        cards.edit(journal.as_seen(request, entry)),
        in_full,
        entry_id,
        page,
    )


def of_edit(request: Request, entry_id: int) -> Message:
    """An edit in full. Actions' entries have ids too, but nobody types those."""
    entry = entries.by_id(request, entry_id)
    if not entry or entry.play or not sight.reads_entry(request, entry):
        raise Refusal(
            tr(
                "There is no edit {entry} here. /history lists the edits and the actions.",
                entry=entry_id,
            )
        )
    return in_full(request, entry_id)


def of_action(request: Request, number: int) -> Message:
    """An action's Details. A GM can manage it from here, wherever its card has gone."""
    note = answers.details(request, number)
    manage = [MANAGE.button(tr("Manage…"), number)] if request.gm else []
    return replace(note, controls=[*note.controls, *manage])


def export(request: Request, about: int) -> Message:
    """All that the caller may see, oldest first, in Markdown."""
    title = _title(request, about)

    def chunks() -> Iterator[str]:
        yield f"# {text.plain(title)}\n\n"
        previous = None
        while batch := entries.oldest(request, about or None, previous.id if previous else 0, 50):
            parts = []
            for entry in batch:
                parts.append(cards.log(journal.as_seen(request, entry), previous, gm=request.gm))
                previous = entry
            yield "".join(parts)

    file = packing.download(packing.file_name(request.campaign.name, "history.md"), chunks())
    warning = tr("It includes secret actions and NPCs' sheets, so mind whom you give it to.")
    return Message([Line(title, warning if request.gm else "")], file=file)


def _title(request: Request, about: int) -> str:
    thing = things.by_ids(request, [about] if about else []).get(about)
    return tr("History of {name}", name=(thing or request.campaign).name)
