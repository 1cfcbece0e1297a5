"""A Synergy Group's post, and its Assist, QA and Leave buttons."""

from collections.abc import Mapping, Sequence
from typing import cast

from bot.core import journal, lookup, sheets
from bot.core.controls import Controls, paged
from bot.core.edits import told
from bot.core.live import LiveKind
from bot.games.synergy import cards
from bot.games.synergy.model import RANKS, Group, SynergySheet
from bot.model.effects import Effect, applied
from bot.model.reply import Form, FormField, Message, Reply, say
from bot.model.report import Line
from bot.store import entries, things
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.language import marked, term, tr
from rules.synergy.action import require_average

CONTROLS = Controls()
_FOR_GOOD = marked(
    "A role is for good: leaving and joining again does not change it, and only a GM can."
)


def _post(request: Request, group: Group) -> Message:
    """The group, for the whole channel."""
    buttons = [
        join.button(tr("Assist"), group.id, 0, style="primary"),
        join.button(tr("QA"), group.id, 1, style="primary"),
        leave.button(tr("Leave"), group.id),
        levels.button(tr("Levels now"), group.id, 0),
        restore.button(tr("Restore levels"), group.id),
    ]
    lines = _lines(request, group)
    return Message(
        lines, group.name, controls=buttons, public=True, overflow=tr("Press Levels now.")
    )


POST = LiveKind("synergy.group", _post)


def admitted(request: Request, group: Group, joining: Sequence[SynergySheet], *, qa: bool) -> Group:
    """The group with more members, if each may join it."""
    ranks = things.rulings(request)[RANKS]
    for sheet in joining:
        if sheet.id in group.refers():
            raise Refusal(
                tr(
                    "{name} is already in {group}, with {members}. Only a GM changes a role, "
                    "with /synergy levels.",
                    name=sheet.name,
                    group=group.name,
                    members=group.members[sheet.id],
                )
            )
        require_average(sheet.name, sheet.rank_in(group.skill), group.skill, ranks)
    return group.joined([sheet.id for sheet in joining], qa=qa)


@CONTROLS.button("group")
def levels(request: Request, group_id: int, page: int) -> Message:
    """A page of the group's members."""
    group = lookup.by_id(request, Group, group_id)
    return paged(group.name, _lines(request, group), levels, group_id, page)


@CONTROLS.button("group-join")
def join(request: Request, group_id: int, qa: int, sure: int = 0) -> Reply:
    """Join with the active character, once warned, or ask for what its sheet lacks."""
    group = lookup.by_id(request, Group, group_id)
    mine = things.owned(request, SynergySheet, request.caller.user)
    if mine and mine[0].rank_in(group.skill):
        joined = admitted(request, group, mine[:1], qa=bool(qa))
        name, again = mine[0].name, mine[0].id in group.members
        if not (sure or again):
            go = join.button(
                tr("Join as QA") if qa else tr("Join as an assistant"),
                group_id,
                qa,
                1,
                style="primary",
            )
            return _answer(request, group, say(f"⚠️ {tr(_FOR_GOOD)}", go))
        journal.edit(request, tr("Group joined"), [joined])
        note = tr("{name} has joined {group}.", name=name, group=group.name)
        if again:
            note = tr(
                "{name} is back, with the levels that they left with. A GM can change them.",
                name=name,
            )
        return _answer(request, joined, say(note))
    every = things.rulings(request)[RANKS]
    ranks = listing(
        [term(rank) for rank in every.names if every.above_average(rank, "") >= 0], "or"
    )
    fields = (
        [] if mine else [FormField(key="name", label=tr("Your character's name"), required=True)]
    )
    fields += [
        FormField(
            key="skill",
            label=tr("Rank and expertise in {skill}", skill=group.skill),
            hint=tr("Like: Good 5. {ranks}", ranks=ranks),
            required=True,
        ),
        FormField(
            key="bok",
            label=tr("BOK in {skill}", skill=group.skill),
            hint=tr("Leave it empty if you have none"),
        ),
    ]
    return join_with_skill.form(
        tr("Join as QA, for good") if qa else tr("Join as an assistant, for good"),
        (group_id, qa),
        fields,
    )


@CONTROLS.form("group-join")
def join_with_skill(request: Request, typed: Mapping[str, str], group_id: int, qa: int) -> Reply:
    """Make or complete the sheet, and join."""
    skill = lookup.by_id(request, Group, group_id).skill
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
    reply = join(request, group_id, qa, sure=1)
    if isinstance(reply, Form):
        raise Refusal(
            tr(
                "A member needs a rank and an expertise level in {skill}. Type them, like: Good 5.",
                skill=skill,
            )
        )
    return reply


@CONTROLS.button("group-leave")
def leave(request: Request, group_id: int) -> Reply:
    """Take the caller's characters out of the group."""
    group = lookup.by_id(request, Group, group_id)
    mine = {sheet.id for sheet in things.owned(request, SynergySheet, request.caller.user)}
    leaving = {
        sheet: group.members[sheet].updated(present=False)
        for sheet in group.refers()
        if sheet in mine
    }
    if not leaving:
        raise Refusal(
            tr("You have no character in {group}. Press Assist or QA to join.", group=group.name)
        )
    journal.edit(request, tr("Group left"), [group.with_members(leaving)])
    return POST.show(request, group)


@CONTROLS.button("group-restore")
def restore(request: Request, group_id: int) -> Reply:
    """Give every member the levels that they joined with, or that a GM last set."""
    request.require_gm(tr("Only a GM may restore a group's levels."))
    group = _restored(request, lookup.by_id(request, Group, group_id))
    return POST.show(request, group, told(journal.edit(request, tr("Levels restored"), [group])))


def _restored(request: Request, group: Group) -> Group:
    """The group without what actions have done to each level since it was last set by hand."""
    first: dict[tuple[str, ...], Effect] = {}
    for entry in entries.after(request, 0, [group.id]):
        for effect in (effect for effect in entry.effects if effect.thing == group.id):
            if entry.play:
                first.setdefault(effect.path, effect)
            else:
                first.pop(effect.path, None)
    return cast("Group", applied(group, [effect.inverse for effect in first.values()]))


def _answer(request: Request, group: Group, note: Message) -> Reply:
    """A private answer. A post that was pressed is kept current from now on, if it was not."""
    return POST.show(request, group, note) if request.caller.pressed else note


def _lines(request: Request, group: Group) -> list[Line]:
    found = things.by_ids(request, group.refers()).items()
    here = {
        key: sheet for key, sheet in found if isinstance(sheet, SynergySheet) and not sheet.gone
    }
    return list(cards.group(group, here))
