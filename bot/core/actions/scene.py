"""The end of a scene, as an action: so it is numbered, journalled and undone like any other."""

from collections.abc import Iterable, Mapping
from typing import Self

from pydantic import Field

from bot.cards.conditions import taken_off
from bot.cards.phrases import roll_call
from bot.core import conditions
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.world import World
from bot.model.base import Id
from bot.model.report import Line, Report
from bot.model.scene import Scene
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import sight, things
from bot.store.request import Request
from rules.dice import Dice
from rules.errors import Refusal
from rules.language import marked, tr


class EndScene(ActionKind):
    """Carried modifiers and conditions with rounds end, and stand-ins are dismissed.

    Attributes:
        sheets: Every thing that ends.
        unnamed: Those of them that the card's readers do not know of.
        conditions: The conditions that end, by bearer.
    """

    TAG = "end-scene"
    TITLE = "End of the scene"
    COMMON = ()
    AT_ONCE = True
    SAVED = False
    NAMES_NPCS = False

    sheets: tuple[Id, ...] = ()
    scene: Id | None = None
    unnamed: tuple[Id, ...] = ()
    conditions: dict[Id, tuple[str, ...]] = Field(default_factory=dict)

    def things(self) -> Iterable[int | None]:
        return (*self.sheets, *self.conditions, self.scene)

    def players(self, world: World) -> Iterable[int]:
        return ()

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        request.require_gm(tr("Only a GM may end the scene."))
        sheets, own = tuple(each.id for each in things.in_scene(request)), things.scene(request)
        ending = conditions.ending_with(request, own)
        if not (sheets or own or ending):
            raise Refusal(
                tr("There is no scene to end: nobody carries a modifier or is a stand-in.")
            )
        readers = request.for_all()
        unnamed = tuple(
            each.id for each in things.in_scene(request) if not sight.knows(readers, each)
        )
        return self.updated(sheets=sheets, scene=own or None, unnamed=unnamed, conditions=ending)

    def preview(self, world: World) -> Report:
        unnamed = {*self.unnamed, *(key for key, thing in world.things.items() if thing.secret)}
        known = [sheet for sheet in self._sheets(world) if sheet.id not in unnamed]
        lines = []
        texts = {False: marked("Modifiers end for {names}"), True: marked("Dismissed: {names}")}
        for stand_in, text in texts.items():
            if names := [sheet.name for sheet in known if bool(sheet.squad) == stand_in]:
                lines.append(Line(text=tr(text, names=roll_call(names, world.squads))))
        for key, ending in self.conditions.items():
            sheet = world.get(Sheet, key, even_gone=True)
            # An NPC's conditions are public only in a turn order.
            if not sheet.private and (borne := [name for name in ending if sheet.bears(name)]):
                lines.append(Line(sheet.name, ", ".join(map(taken_off, borne))))
        return Report(headline=tr("The scene is over"), lines=tuple(lines))

    def resolve(self, world: World, dice: Dice) -> Resolution:
        own = [world.get(Scene, self.scene).updated(gone=True)] if self.scene else []
        left = {each: world.get(Thing, each, even_gone=True).after_scene() for each in self.sheets}
        for key, ending in self.conditions.items():
            sheet = left.get(key) or world.get(Sheet, key, even_gone=True)
            if isinstance(sheet, Sheet):
                lasting = {
                    name: each for name, each in sheet.conditions.items() if name not in ending
                }
                left[key] = sheet.updated(conditions=lasting)
        return Resolution(self.preview(world), [*left.values(), *own])

    def _sheets(self, world: World) -> list[Sheet]:
        ending = (world.get(Thing, each, even_gone=True) for each in self.sheets)
        return [thing for thing in ending if isinstance(thing, Sheet)]
