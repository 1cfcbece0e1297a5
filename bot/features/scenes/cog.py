"""/scene."""

from collections.abc import Sequence
from itertools import count
from typing import Annotated

from discord.ext import commands

from bot.cards.phrases import about, by_squad
from bot.core import journal, lookup, losses
from bot.core.actions import opening
from bot.core.actions.opening import Opening
from bot.core.actions.scene import EndScene
from bot.core.controls import Controls
from bot.core.prompts import Prompt
from bot.core.verbs import SCENE_END
from bot.discord_io.commands import command
from bot.model.naming import proper_name
from bot.model.reply import Control, Message, Reply, ShowCard
from bot.model.report import Line
from bot.model.scene import Scene
from bot.model.sheet import Sheet
from bot.store import actions, entries, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()


class Scenes(commands.GroupCog, name="scene"):
    """The scene, which stand-ins and carried modifiers last for."""

    @command()
    def start(
        self,
        request: Request,
        name: Annotated[str | None, Prompt("What to call it. Default: a number")] = None,
    ) -> Reply:
        """GM: give this channel or thread a scene of its own, with its own stand-ins."""
        request.require_gm(tr("Only a GM may start a scene."))
        if things.scene(request):
            raise Refusal(
                tr("This place already has a scene of its own. End that first, with /scene end.")
            )
        taken = {scene.name for scene in things.of_family(request, Scene)}
        numbered = (tr("Scene {number}", number=number) for number in count(1))
        name = proper_name(name or next(title for title in numbered if title not in taken))
        journal.edit(
            request, tr("Scene started"), [Scene(name=name, channel=request.caller.channel)]
        )
        return Message(
            [about(name, tr("{name} begins here, with stand-ins of its own.", name=name))],
            public=True,
        )

    @command(reads=True)
    def show(self, request: Request) -> Reply:
        """See who is in the scene."""
        own, scenes = things.scene(request), things.of_family(request, Scene)
        sheets = [
            thing
            for thing in things.in_scene(request)
            if isinstance(thing, Sheet) and (request.gm or not thing.private)
        ]
        squads = {sheet.name: sheet.squad for sheet in sheets if sheet.squad}
        groups = by_squad([sheet.name for sheet in sheets], sheets, squads)
        lines = [Line(label, _in_brief(group)) for label, group in groups]
        title = next(
            (scene.name for scene in scenes if scene.id == own), tr("The campaign's scene")
        )
        others = [(scene.id, scene.name) for scene in scenes if scene.id != own]
        controls: list[Control] = []
        if request.gm:
            controls.append(end_another.menu(tr("End another scene…"), (), others))
            if own or things.in_scene(request):
                controls.append(ask_first.button(tr("End the scene")))
        return Message(lines or [Line(text=tr("Nothing here."))], title, controls=controls)

    @command()
    def end(self, request: Request) -> Reply:
        """GM: end carried modifiers and dismiss stand-ins. I ask if that spoils a card."""
        return ask_first(request)


def _in_brief(group: Sequence[Sheet]) -> str:
    """What is said beside a character or a lone stand-in. A squad's label says enough."""
    if not group[0].squad:
        return tr("carries a modifier")
    return group[0].brief() if len(group) == 1 else ""


@CONTROLS.button(SCENE_END)
def ask_first(request: Request) -> Reply:
    """End the scene, unless that would spoil open cards."""
    request.require_gm(tr("Only a GM may end the scene."))
    spoilt = actions.watching(request, {thing.id for thing in things.in_scene(request)})
    if not spoilt:
        return end(request)
    why = tr("⚠️ These open cards would lose their stand-ins or their modifiers:")
    lines = [
        Line(action.heading, tags=action.place.link(request.caller.guild)) for action in spoilt
    ]
    go = end.button(tr("End the scene"), things.scene(request), style="danger")
    return Message([Line(text=why), *lines], controls=[go])


@CONTROLS.menu("scene-other")
def end_another(request: Request, values: Sequence[int]) -> Reply:
    """End the scene that was picked: another channel's, whose thread may be gone."""
    return ask_first(request.in_scene(lookup.by_id(request, Scene, values[0]).id))


@CONTROLS.button("end-scene")
def end(request: Request, scene: int | None = None) -> ShowCard:
    """End a scene: by default, that of the caller's channel."""
    if scene is not None:
        request = request.in_scene(scene and lookup.by_id(request, Scene, scene).id)
    action = opening.open_typed(request, EndScene, {}, Opening())
    entry = entries.of_action(request, action.number)
    settled = losses.among(entry.changes if entry else ())
    note = Message(
        [Line(text=tr("The scene is over.")), *settled], overflow=tr("Press Details for all of it.")
    )
    return ShowCard(action.number, note)
