"""Saved actions: a card's choices, kept under a name."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from pydantic import Field, JsonValue

from bot.cards.phrases import dots
from bot.core import journal, lookup, stand_ins
from bot.core.actions import corrections, opening
from bot.core.actions.kind import ActionKind, World
from bot.core.actions.opening import LONGEST_TASK, Opening
from bot.core.journal import Saved
from bot.model.action import Action
from bot.model.party import Lineup
from bot.model.registry import REGISTRY
from bot.model.thing import Thing
from bot.store import actions, entries
from bot.store.request import Request
from rules.errors import Refusal, quote


class SavedAction(Lineup):
    """A draft, ready to open. It is a GM's preparation, so players are never told of it."""

    TAG: ClassVar[str] = "saved"
    FAMILY: ClassVar[str] = "saved action"
    HINT: ClassVar[str] = "Save one from a card with /action save."

    secret: bool = True
    kind: str
    setup: dict[str, JsonValue] = Field(alias="draft")
    task: str = Field(default="", max_length=LONGEST_TASK)
    opens_secret: bool = False

    @property
    def unpacked(self) -> ActionKind:
        if self.kind not in REGISTRY.kinds:
            raise Refusal(f"{self.name} is of a kind that I do not know, {quote(self.kind)}.")
        return REGISTRY.kinds[self.kind].model_validate(self.setup)

    @property
    def about(self) -> str:
        return dots(self.unpacked.TITLE, self.task, self.opens_secret and "secret")

    def refers(self) -> Iterable[int]:
        return filter(None, self.unpacked.things())

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        return {"opens": self.about, "with": self.unpacked.terms(World(0, things)) or "no numbers"}


async def save(request: Request, name: str, number: int) -> Saved[SavedAction]:
    """Save an action's choices, in place of any saved under that name."""
    request.require_gm("save an action")
    action = await actions.get(request, number)
    if not REGISTRY.kinds[action.kind].SAVED:
        raise Refusal(f"#{number} is of a kind that cannot be repeated. Save another card.")
    setup, entry = ActionKind.of(action), await entries.of_action(request, number)
    world = (
        await corrections.as_played(request, action, entry)
        if entry
        else (await corrections.world_of(request, action, setup)).things
    )
    new = SavedAction(
        name=name,
        kind=action.kind,
        setup=action.setup,
        task=action.task,
        opens_secret=action.secret,
        stand_ins=stand_ins.kept(world[it] for it in setup.things() if it and it in world),
    )
    return await journal.edit(request, "Action saved", [await lookup.in_place(request, new)])


async def open_named(request: Request, name: str, given: Opening) -> Action:
    """Open a saved action, with its stand-ins as they were when it was saved."""
    request.require_gm("open a saved action")
    saved = await lookup.find(request, SavedAction, name)
    request.secret = given.secret or saved.opens_secret
    await stand_ins.bring_on(request, list((await stand_ins.as_saved(request, saved)).values()))
    setup = await saved.unpacked.renewed(request)
    common = Opening(given.task or saved.task, given.now, given.rolled, request.secret)
    return await opening.open_with(request, setup, common)
