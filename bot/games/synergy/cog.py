"""/synergy."""

from typing import Annotated

from discord.ext import commands

from bot.core import journal, lookup, members, prompts, stats
from bot.core.edits import removed, told
from bot.core.prompts import Prompt
from bot.discord_io.commands import command, opens
from bot.games.synergy import controls
from bot.games.synergy.actions import Act, Check
from bot.games.synergy.model import Group, SynergySheet
from bot.model.naming import proper_name
from bot.model.reply import Reply
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.numbers import within

Which = Annotated[str, Prompt("Which group", prompts.name_of(Group))]
_MEMBERS = prompts.members_of(SynergySheet)


class Synergy(commands.GroupCog, name="synergy"):
    """YiffieMon Synergy: groups that assist and do QA."""

    act = opens("act", Act, "A group tries a skill: assists, QA rounds, and the leader's roll")
    check = opens("check", Check, "One character's roll, at once")

    @command()
    def form(
        self,
        request: Request,
        name: Annotated[str, Prompt("The group's name")],
        skill: Annotated[str, Prompt("The skill that it is for", prompts.stat_of(SynergySheet))],
        assist: Annotated[
            str | None, Prompt("Who assists. Default: whoever presses Assist", _MEMBERS)
        ] = None,
        qa: Annotated[
            str | None, Prompt("Who does QA. Default: whoever presses QA", _MEMBERS)
        ] = None,
    ) -> Reply:
        """Form a group. It keeps its members and their levels from action to action."""
        assistants = members.listed(request, SynergySheet, assist or "")
        reviewers = members.listed(request, SynergySheet, qa or "")
        if any(sheet.private for sheet in (*assistants, *reviewers)):
            request.require_gm(tr("Only a GM may put NPCs in a group."))
        found = stats.known(request, SynergySheet).find(skill)
        group = Group(name=proper_name(name), skill=found)
        group = controls.admitted(request, group, assistants, qa=False)
        group = controls.admitted(request, group, reviewers, qa=True)
        [group] = journal.edit(request, tr("Group formed"), [group]).things
        return controls.POST.show(request, group)

    @command()
    def show(
        self,
        request: Request,
        group: Annotated[
            str | None, Prompt("Which group. Default: the only one", prompts.name_of(Group))
        ] = None,
    ) -> Reply:
        """Post a group with its levels, and its buttons to join."""
        return controls.POST.show(request, lookup.named_or_only(request, Group, group))

    @command()
    def levels(
        self,
        request: Request,
        group: Which,
        character: Annotated[str, Prompt("A member, or one to add", prompts.name_of(SynergySheet))],
        assist: Annotated[int | None, Prompt("Their Assist levels. Default: as they are")] = None,
        qa: Annotated[int | None, Prompt("Their QA levels. Default: as they are")] = None,
    ) -> Reply:
        """GM: set a member's levels."""
        request.require_gm(tr("Only a GM may set levels."))
        levels = {
            role: within(number, tr("A number of levels"), 0)
            for role, number in (("assist", assist), ("qa", qa))
            if number is not None
        }
        if not levels:
            raise Refusal(
                tr("Give assist, qa or both. /synergy show lists the levels as they are.")
            )
        found = lookup.find(request, Group, group)
        sheet = members.one(request, SynergySheet, character)
        if sheet.id not in found.refers():
            found = controls.admitted(request, found, [sheet], qa=assist is None)
        changed = found.with_members({sheet.id: found.members[sheet.id].updated(**levels)})
        return told(journal.edit(request, tr("Levels set"), [changed]))

    @command()
    def disband(self, request: Request, group: Which) -> Reply:
        """GM: end a group, and its levels with it."""
        request.require_gm(tr("Only a GM may disband a group."))
        return removed(request, lookup.find(request, Group, group))
