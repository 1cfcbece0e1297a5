"""− and + under a sheet, and Apply to… under a roll."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.core import holders, lookup, questions, sheet_page
from bot.core.actions import opening
from bot.core.actions.opening import Opening
from bot.core.amounts import Amount
from bot.core.controls import Controls
from bot.core.verbs import APPLY
from bot.features.counters import applying, changing
from bot.features.counters.applying import Applying
from bot.model.action import Action, State, Total
from bot.model.reply import Button, Control, Message, Reply, ShowCard, checksum, picked
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import actions, entries, things
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.language import marked, tr

CONTROLS = Controls()
_ON_A_SHEET = 4
# The numbers are stored in menus. Each has a sign, a divisor and a label.
_WAYS = {
    0: (-1, 1, marked("Take {amount} {counter} from…")),
    1: (-1, 2, marked("Take half, {amount} {counter}, from…")),
    2: (1, 1, marked("Give {amount} {counter} to…")),
}


def on_sheet(request: Request, sheet: Sheet) -> Iterator[Button]:
    """Two buttons for each of its first few counters."""
    for name in sheet.purse.foremost[:_ON_A_SHEET]:
        value, most = sheet.purse.values[name], sheet.purse.maxima.get(name)
        floor = value <= 0 and bool(most or not request.gm)
        yield step.button(f"{name} −", sheet.id, checksum(name), -1, disabled=floor)
        yield step.button(f"{name} +", sheet.id, checksum(name), 1, disabled=value == most)


@CONTROLS.button("count")
def step(request: Request, sheet_id: int, counter: int, sign: int) -> Message:
    """Change a counter by one, and show the sheet again."""
    sheet = lookup.by_id(request, Sheet, sheet_id)
    holders.permit(request, named := [holders.of(sheet)])
    amount = Amount(picked([counter], sheet.purse.values), sign, "1")
    changing.change(request, named, [amount], tr("Counters"))
    return sheet_page.show(request, sheet_id)


@CONTROLS.button(APPLY)
def panel(request: Request, number: int, which: int = -1, counter: int = 0) -> Message:
    """Menus that apply a roll to a counter: by default its last total, to the commonest one."""
    totals = _totals(request, number)
    mine = (
        things.with_counters(request, 200)
        if request.gm
        else things.owned(request, Sheet, request.caller.user)
    )
    names = _likeliest_first(mine) or _usual_health(request)
    if not names:
        raise Refusal(
            tr("Nobody whose counters you may change has any. Add one with /counter change.")
        )
    name = picked([counter], names) if counter else names[0]
    choices = [(sheet.id, sheet.name) for sheet in mine if name in sheet.purse.values]
    if not request.gm:
        choices += _others(request, name)
    controls: list[Control] = [
        apply.menu(
            tr(label, amount=totals[which].amount // divisor, counter=name),
            (number, which, checksum(name), way),
            choices,
            several=True,
        )
        for way, (_, divisor, label) in _WAYS.items()
    ]
    controls += (
        panel.button(other, number, which, checksum(other)) for other in names[:5] if other != name
    )
    others = {total: place for place, total in enumerate(totals) if total != totals[which]}
    controls += (
        panel.button(tr("Use {total}", total=str(total)), number, place, checksum(name))
        for total, place in others.items()
    )
    whose = (
        "" if request.gm else tr("A pick of anyone but your own characters waits for a GM's ✅.")
    )
    told = tr("Apply {total}, from #{number}", total=totals[which], number=number)
    return Message([Line(text=told, small=whose)], controls=controls)


@CONTROLS.menu(APPLY)
def apply(
    request: Request, values: Sequence[int], number: int, which: int, counter: int, way: int
) -> Reply:
    """Change the counter of those who were picked, or for a player ask a GM to."""
    (sign, divisor, _), totals = _WAYS[way], _totals(request, number)
    listed = [lookup.by_id(request, Sheet, sheet) for sheet in values]
    if request.gm:
        names = list(listed[0].purse.values)
    else:
        mine = things.owned(request, Sheet, request.caller.user)
        names = _likeliest_first(mine) or _usual_health(request)
    name, size = picked([counter], names), totals[which].amount // divisor
    roll, total = actions.get(request, number), totals[which]
    listed = _without_repeats(request, roll, total, listed)
    if not request.gm and any(sheet.owner != request.caller.user for sheet in listed):
        to = tuple(sheet.id for sheet in listed)
        return _ask_a_gm(
            request, Applying(roll=number, which=which, counter=name, change=sign * size, to=to)
        )
    entry = entries.next_id(request)
    told = changing.change(
        request,
        list(map(holders.of, listed)),
        [Amount(name, sign if size >= 0 else -sign, str(abs(size)))],
        tr("Counters, after #{number}", number=number),
    )
    if entries.by_id(request, entry):
        applying.note(request, roll, which, entry)
    return told


def _ask_a_gm(request: Request, setup: Applying) -> ShowCard:
    """Open a card for a player's pick, and ask first if one is waiting for any of the same."""
    for action in actions.all_open(request):
        other = Applying.of(request, action) if action.kind == Applying.TAG else None
        if other and other.roll == setup.roll and set(other.to) & set(setup.to):
            why = tr("#{number} is already waiting to do that.", number=action.number)
            questions.ask(request, why, {"again": tr("Apply it again")})
    return ShowCard(opening.open_with(request, setup, Opening(), by_player=False).number)


def _others(request: Request, counter: str) -> list[tuple[int, str]]:
    """Whom else a player may pick. Every NPC is offered, or the menu would tell their counters."""
    npcs = [sheet for sheet in things.of_family(request, Sheet) if sheet.private]
    players = [
        sheet
        for sheet in lookup.everyone(request, Sheet)
        if sheet.owner != request.caller.user and counter in sheet.purse.values
    ]
    npcs.sort(key=lambda sheet: not sheet.in_scene)
    return [(sheet.id, sheet.name) for sheet in (*players, *npcs)]


def _usual_health(request: Request) -> list[str]:
    game = things.rulings(request).game
    return [game.health] if game and game.health and not request.gm else []


def _without_repeats(
    request: Request, roll: Action, total: Total, listed: list[Sheet]
) -> list[Sheet]:
    """Ask about those to whom a total has been applied already."""
    found = (entries.by_id(request, entry) for entry in _applied_in(request, roll, total))
    ids = {sheet.id for sheet in listed}
    earlier = [entry for entry in found if entry and not entry.undone and ids & entry.names.keys()]
    if not earlier:
        return listed
    done = {thing for entry in earlier for thing in entry.names}
    others = [sheet for sheet in listed if sheet.id not in done]
    why = tr(
        "#{number} has already been applied to {names}, by {people}.",
        number=roll.number,
        names=listing([sheet.name for sheet in listed if sheet.id in done]),
        people=listing(list(dict.fromkeys(entry.by.name for entry in earlier))),
    )
    choices = {"again": tr("Apply it again")}
    if others:
        choices["others"] = tr("Only to the others")
    return listed if questions.ask(request, why, choices) == "again" else others


def _likeliest_first(mine: Sequence[Sheet]) -> list[str]:
    """The counters that most sheets have with a maximum, as hit points are, and then the rest."""
    held = Counter(name for sheet in mine for name in sheet.purse.values)
    bounded = Counter(name for sheet in mine for name in sheet.purse.maxima)
    return sorted(held, key=lambda name: (-bounded[name], -held[name]))


def _applied_in(request: Request, roll: Action, total: Total) -> Iterator[int]:
    """The edits that have applied a total, as it is or as it was before any correction."""
    yield from total.applied_in
    if roll.correction and roll.correction.of < roll.number:
        earlier = actions.get(request, roll.correction.of)
        for same in earlier.offers.totals:
            if same.label == total.label:
                yield from _applied_in(request, earlier, same)


def _totals(request: Request, number: int) -> list[Total]:
    """A roll's totals, if they may be applied."""
    action = actions.get(request, number)
    totals = list(action.offers.totals)
    if action.state is not State.CONFIRMED or action.secret or not totals:
        raise Refusal(tr("#{number} has no total to apply. Use /counter change.", number=number))
    return totals
