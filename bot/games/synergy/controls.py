"""A Synergy Group's post, and its Assist, QA and Leave buttons."""

from collections.abc import Mapping, Sequence

from bot.core import journal, lookup, sheets
from bot.core.controls import Controls, paged
from bot.core.live import LiveKind
from bot.games.synergy import cards
from bot.games.synergy.model import RANKS, Group, SynergySheet
from bot.model.reply import Button, Form, FormField, Message, Reply, say
from bot.model.report import Line
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.synergy.action import require_average

CONTROLS = Controls()


def _post(request: Request, group: Group) -> Message:
    """The group, for the whole channel."""
    buttons = [
        Button("Assist", "group-join", (group.id, 0), "primary"),
        Button("QA", "group-join", (group.id, 1), "primary"),
        Button("Leave", "group-leave", (group.id,)),
        Button("Levels now", "group", (group.id, 0)),
    ]
    lines = _lines(request, group)
    return Message(lines, group.name, controls=buttons, public=True, overflow="Press Levels now.")


POST = LiveKind("synergy.group", _post)


def admitted(request: Request, group: Group, joining: Sequence[SynergySheet], *, qa: bool) -> Group:
    """The group with more members, if each may join it."""
    ranks = (things.rulings(request))[RANKS]
    for sheet in joining:
        if sheet.id in group.refers():
            raise Refusal(
                f"{sheet.name} is already in {group.name}, with {group.members[sheet.id]}. "
                "Only a GM changes a role, with /synergy levels."
            )
        require_average(sheet.name, sheet.rank_in(group.skill), group.skill, ranks)
    return group.joined([sheet.id for sheet in joining], qa=qa)


@CONTROLS.button("group")
def levels(request: Request, group_id: int, page: int) -> Message:
    """A page of the group's members."""
    group = lookup.by_id(request, Group, group_id)
    return paged(group.name, _lines(request, group), "group", group_id, page)


@CONTROLS.button("group-join")
def join(request: Request, group_id: int, qa: int) -> Reply:
    """Join with the active character, or ask for what its sheet lacks."""
    group = lookup.by_id(request, Group, group_id)
    mine = things.owned(request, SynergySheet, request.caller.user)
    if mine and mine[0].rank_in(group.skill):
        joined = admitted(request, group, mine[:1], qa=bool(qa))
        back = f"{mine[0].name} is back, with the levels that they left with. A GM can change them."
        journal.edit(request, "Group joined", [joined])
        return POST.show(request, joined, say(back) if mine[0].id in group.members else None)
    ranks = listing((things.rulings(request))[RANKS].names, "or")
    fields = [] if mine else [FormField(key="name", label="Your character's name", required=True)]
    fields += [
        FormField(
            key="skill",
            label=f"Rank and EL in {group.skill}",
            hint=f"Like: Good 5. {ranks}",
            required=True,
        ),
        FormField(key="bok", label=f"BOK in {group.skill}", hint="Leave it empty if you have none"),
    ]
    return Form(
        title=f"Join {group.name}", verb="group-join", numbers=(group_id, qa), fields=tuple(fields)
    )


@CONTROLS.form("group-join")
def join_with_skill(request: Request, typed: Mapping[str, str], group_id: int, qa: int) -> Reply:
    """Make or complete the sheet, and join."""
    skill = (lookup.by_id(request, Group, group_id)).skill
    stats = f'"{skill}": {typed["skill"]}'
    if typed["bok"].strip():
        stats += f'\n"{skill}" BOK: {typed["bok"]}'
    if "name" in typed:
        sheets.create(
            request,
            sheets.empty_sheet(request, SynergySheet, typed["name"], request.caller.user),
            stats,
        )
    else:
        sheets.set_stats(
            request, [lookup.active(request, SynergySheet, request.caller.user)], stats
        )
    reply = join(request, group_id, qa)
    if isinstance(reply, Form):
        raise Refusal(f"A member needs a rank and an EL in {skill}. Type them, like: Good 5.")
    return reply


@CONTROLS.button("group-leave")
def leave(request: Request, group_id: int) -> Reply:
    """Take the caller's characters out of the group."""
    group = lookup.by_id(request, Group, group_id)
    mine = {sheet.id for sheet in things.owned(request, SynergySheet, request.caller.user)}
    leaving = {it: group.members[it].updated(present=False) for it in group.refers() if it in mine}
    if not leaving:
        raise Refusal(f"You have no character in {group.name}. Press Assist or QA to join.")
    journal.edit(request, "Group left", [group.with_members(leaving)])
    return POST.show(request, group)


def _lines(request: Request, group: Group) -> list[Line]:
    found = (things.by_ids(request, group.refers())).items()
    here = {key: it for key, it in found if isinstance(it, SynergySheet) and not it.gone}
    return list(cards.group(group, here))
