"""The saved actions, as the panel offers them to a GM."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import lookup, pickers
from bot.core.actions import answers
from bot.core.actions.opening import Opening
from bot.core.controls import Controls, turning
from bot.core.verbs import SAVED_MENU
from bot.features.actions.saved import SavedAction, open_named
from bot.model.reply import Message, ShowCard, say
from bot.model.report import Line
from bot.store import actions, things
from bot.store.request import Request
from rules.language import tr

CONTROLS = Controls()


@CONTROLS.button(SAVED_MENU)
def offer(request: Request, page: int = 0) -> Message:
    """A page of menus of them."""
    request.require_gm(tr("Only a GM may list the saved actions."))
    choices = [(saved.id, saved.name) for saved in things.of_family(request, SavedAction)]
    numbers = (pickers.next_action(request),)
    shown = pickers.page(choices, page, open_picked, numbers, label=tr("Saved actions"))
    message = Message([Line(tr("Saved actions"))], controls=shown.menus)
    return turning(message, shown.more, offer, page)


@CONTROLS.menu("saved-open")
def open_picked(request: Request, values: Sequence[int], since: int, _: int) -> ShowCard:
    """Open the one that was picked."""
    request.require_gm(tr("Only a GM may open a saved action."))
    saved = lookup.by_id(request, SavedAction, values[0])
    action = pickers.just_made(request, since, lambda made: made.card.picked_as == saved.id)
    if not action:
        action = open_named(request, saved.name, Opening())
        action = actions.put(request, action.with_card(picked_as=saved.id))
    shown = answers.opened(request, action)
    # A note takes the place of the menu, which has done its work.
    told = say(tr("Opened, as #{number}.", number=shown.number))
    return replace(shown, note=shown.note or told)
