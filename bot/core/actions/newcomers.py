"""The short form for a player who has no sheet, or lacks a stat, and the sheet that it makes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.core import lookup, sheets
from bot.core.actions.roster import Roster
from bot.model.action import Action
from bot.model.layout import Layout
from bot.model.reply import Form, FormField, Message, Verb, say
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.formula import value_of
from rules.language import term, tr

NO_SHEET = 0
"""In place of a sheet's id, for a player who has none."""

_MOST_FIELDS = 5
_MOST_ASKED = 20


@dataclass(frozen=True)
class Stats:
    """In place of a roster where there is no card: the stats to ask for, in the campaign's game."""

    SHEET = Sheet

    names: Sequence[str] = ()

    def stats_used(self) -> Sequence[str]:
        return self.names


def form(
    request: Request,
    roster: Roster | Stats,
    sheet_id: int,
    verb: Verb,
    numbers: tuple[int, ...],
    more: Sequence[FormField] = (),
    lacking: Sequence[str] = (),
) -> Form:
    """Ask for just what an action needs of a sheet. The keys of any `more` begin with a colon.

    Of a sheet that exists it asks what is `lacking`, by default whatever is `absent` for a member.
    """
    rulings, stats = things.rulings(request), list(dict.fromkeys(roster.stats_used()))
    if sheet_id == NO_SHEET:
        title = tr("Make a character, and join")
        game, hint = _game(request, roster), ""
        if not stats and isinstance(roster, Roster) and roster.awaits_formula:
            stats = usual_stats(game.layout(rulings))
        if roster.SHEET is Sheet:
            hint = tr(
                "For {game}. A GM chooses the game with /campaign game.",
                game=game.layout(rulings).title,
            )
        fields = [
            FormField(key=":name", label=tr("Your character's name"), hint=hint, required=True)
        ]
    else:
        sheet = _own(request, roster, sheet_id)
        title = tr("Add to {name}'s sheet", name=sheet.name)
        stats = list(lacking) or absent(request, sheet, stats)
        game, fields = type(sheet), []
    layout = game.layout(rulings)
    needed = [stat for stat in stats if stat in layout.required]
    stats = _with_defaults(layout, stats)
    # A character who is made for no card may have any stats, so those get one open box.
    any_stats = isinstance(roster, Stats) and sheet_id == NO_SHEET
    if not any_stats and 0 < len(fields) + len(stats) <= _MOST_FIELDS - len(more):
        fields += [_field(game, layout, stat, required=stat in needed) for stat in stats]
    else:
        lines = "\n".join(f"{term(stat)}: " for stat in stats)
        hint = tr("One to a line; add your own, skip any. Like: {example}", example=layout.example)
        fields.append(FormField(key=":stats", label=tr("Stats"), hint=hint, value=lines, long=True))
    return verb.form(title, numbers, (*fields, *more))


def usual_stats(layout: Layout) -> list[str]:
    """What to ask of a new character, for no roll in particular: all the stats if they are few."""
    return list(layout.stats if len(layout.stats) <= _MOST_ASKED else layout.required)


def saved(
    request: Request, roster: Roster | Stats, sheet_id: int, typed: Mapping[str, str]
) -> Sheet:
    """Make or complete the sheet from what was typed in the form."""
    boxes = [f'"{stat}": {value}' for stat, value in typed.items() if stat[0] != ":" and value]
    stats = "\n".join([*boxes, typed.get(":stats", "")])
    if sheet_id != NO_SHEET:
        sheet = _own(request, roster, sheet_id)
        return sheets.set_stats(request, [sheet], stats).things[0] if stats.strip() else sheet
    empty = sheets.empty_sheet(request, _game(request, roster), typed[":name"], request.caller.user)
    return sheets.create(request, empty, stats)


def absent(request: Request, sheet: Sheet, stats: Iterable[str]) -> list[str]:
    """Those of some stats that a sheet must be given, or that would count 0."""
    rulings, stats = things.rulings(request), dict.fromkeys(stats)
    if sheet.followed(rulings) or not sheet.PLAIN_STATS:
        return sheet.lacks(stats, rulings)
    return [stat for stat in stats if value_of(stat, sheet.numbers) is None]


def too_late(sheet: Sheet, action: Action) -> Message:
    """Tell someone that what they typed is kept, though the card closed while they typed it."""
    return say(
        tr(
            "{name}'s sheet is saved, but #{number} was over before you sent it.",
            name=sheet.name,
            number=action.number,
        )
    )


def _game(request: Request, roster: Roster | Stats) -> type[Sheet]:
    return sheets.system_of(request, None) if roster.SHEET is Sheet else roster.SHEET


def _own(request: Request, roster: Roster | Stats, sheet_id: int) -> Sheet:
    sheet = lookup.by_id(request, roster.SHEET, sheet_id)
    if sheet.owner != request.caller.user:
        raise Refusal(tr("{name} is not your character. Press Join again.", name=sheet.name))
    return sheet


def _with_defaults(layout: Layout, stats: Sequence[str]) -> list[str]:
    """The stats, and any that they default to and that have no default themselves."""
    if not layout.game:
        return list(stats)
    worths = layout.game.worths({})
    for stat in stats:
        worths.of(stat)
    return list(dict.fromkeys([*stats, *filter(layout.game.stat, worths.absent)]))


def _field(system: type[Sheet], layout: Layout, stat: str, *, required: bool) -> FormField:
    known = layout.game.stat(stat) if layout.game else None
    low, high = (known.low, known.high) if known else system.limits(stat)
    hint = tr("From {low} to {high}.", low=low, high=high) if high < 100 else tr("A whole number.")
    if known and known.default:
        hint += " " + tr("Leave it empty for the game's default.")
    elif not required:
        hint += " " + tr("Leave it empty if you have none.")
    return FormField(key=stat, label=term(stat), hint=hint, required=required)
