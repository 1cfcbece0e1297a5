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
        taken = {it.name for it in things.of_family(request, Scene)}
        numbered = (tr("Scene {number}", number=number) for number in count(1))
        name = proper_name(name or next(it for it in numbered if it not in taken))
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
            it
            for it in things.in_scene(request)
            if isinstance(it, Sheet) and (request.gm or not it.private)
        ]
        squads = {it.name: it.squad for it in sheets if it.squad}
        lines = [
            Line(
                label,
                tr("carries a modifier")
                if not group[0].squad
                else ""
                if group[1:]
                else group[0].brief(),
            )
            for label, group in by_squad([it.name for it in sheets], sheets, squads)
        ]
        title = next((it.name for it in scenes if it.id == own), tr("The campaign's scene"))
        others = [(it.id, it.name) for it in scenes if it.id != own]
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


@CONTROLS.button(SCENE_END)
def ask_first(request: Request) -> Reply:
    """End the scene, unless that would spoil open cards."""
    request.require_gm(tr("Only a GM may end the scene."))
    if not (spoilt := actions.watching(request, {it.id for it in things.in_scene(request)})):
        return end(request)
    why = tr("⚠️ These open cards would lose their stand-ins or their modifiers:")
    lines = [Line(it.heading, tags=it.place.link(request.caller.guild)) for it in spoilt]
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
