"""An attack by someone with no sheet, or without a stat: a short form, and then the attack."""

from collections.abc import Mapping

from bot.core import lookup
from bot.core.actions import answers, newcomers
from bot.core.actions.newcomers import NO_SHEET
from bot.core.actions.opening import Opening
from bot.core.actions.world import World
from bot.core.controls import Controls
from bot.features.rolls import attacking
from bot.features.rolls.attack import Attack
from bot.model.reply import Form, Reply, say
from bot.model.sheet import Sheet
from bot.store import unapplied
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()


class Waiting(unapplied.Unapplied):
    """An attack that waits for its attacker's sheet. Nothing of it has been rolled."""

    PURPOSE = "attack"

    setup: Attack
    common: Opening


def form_if_needed(request: Request, setup: Attack, common: Opening) -> Form | None:
    """Keep an attack and ask for a sheet, if it reads stats that its player has yet to give."""
    sheet, named = _attacker(request, setup), setup.stats_used()
    lacking = newcomers.absent(request, sheet, named) if sheet else named
    if not lacking or (sheet and sheet.owner != request.caller.user):
        return None
    if not sheet and request.gm:
        # A GM is more likely to have forgotten to name an NPC than to want a character.
        lookup.active(request, Sheet, request.caller.user, "character")
    attacking.require_sound(request, setup, common)
    ticket = unapplied.put(request, Waiting(setup=setup, common=common))
    return _form(request, setup, ticket)


@CONTROLS.button("attack-new")
def sheet_form(request: Request, ticket: int, sheet_id: int) -> Form:
    """Open the form again, after a slip in it."""
    return _form(request, unapplied.get(request, Waiting, ticket).setup, ticket)


def _form(request: Request, setup: Attack, ticket: int) -> Form:
    """Ask for just what the attack needs of a sheet."""
    sheet = _attacker(request, setup)
    sheet_id = sheet.id if sheet else NO_SHEET
    form = newcomers.form(request, setup, sheet_id, attack_new, (ticket, sheet_id))
    if sheet:
        return form.updated(title=tr("Add to {name}, and attack", name=sheet.name))
    return form.updated(title=tr("Make a character, and attack"))


def _attacker(request: Request, setup: Attack) -> Sheet | None:
    return setup.attacker(World.load(request, [setup.character]))


@CONTROLS.form("attack-new")
def attack_new(request: Request, typed: Mapping[str, str], ticket: int, sheet_id: int) -> Reply:
    """Make or complete the sheet, and attack. The sheet is kept even if that can no longer be."""
    sheet = newcomers.saved(request, newcomers.Stats(), sheet_id, typed)
    try:
        waiting = unapplied.get(request, Waiting, ticket)
        unapplied.drop(request, Waiting, ticket)
        setup = attacking.rolled(request, waiting.setup.updated(character=sheet.id), waiting.common)
    except Refusal as why:
        told = tr("{name}'s sheet is saved, but nothing was rolled.", name=sheet.name)
        return say(f"{told} {why}")
    return answers.opened(request, attacking.open_rolled(request, setup, waiting.common))
