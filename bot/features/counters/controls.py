"""− and + under a sheet, and Apply to… under a roll."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.core import holders, lookup, sheets
from bot.core.controls import Controls
from bot.features.counters.amounts import Amount
from bot.features.counters.ledger import Ledger
from bot.model.action import APPLIED, TOTAL, State
from bot.model.reply import Button, Control, Menu, Message, checksum, picked
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import actions, things
from bot.store.request import Request
from rules.errors import Refusal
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
        yield Button(f"{name} −", "count", (sheet.id, checksum(name), -1), disabled=floor)
        yield Button(f"{name} +", "count", (sheet.id, checksum(name), 1), disabled=value == most)


@CONTROLS.button("count")
def step(request: Request, sheet_id: int, counter: int, sign: int) -> Message:
    """Change a counter by one, and show the sheet again."""
    sheet, ledger = lookup.by_id(request, Sheet, sheet_id), Ledger(request)
    ledger.change(
        [holders.of(sheet)], Amount(picked([counter], sheet.purse.values), sign, Fraction(1))
    )
    ledger.saved(tr("Counters"))
    return sheets.page(request, sheet_id)


@CONTROLS.button("apply")
def panel(request: Request, number: int, which: int = -1, counter: int = 0) -> Message:
    """Menus that apply a roll to a counter: by default its last total, to the commonest one."""
    totals = _totals(request, number)
    mine = (
        things.with_counters(request, 200)
        if request.gm
        else things.owned(request, Sheet, request.caller.user)
    )
    names = Counter(
        name for sheet in mine for name in (*sheet.purse.values, *[*sheet.purse.maxima] * 1000)
    )
    if not names:
        raise Refusal(
            tr("Nobody whose counters you may change has any. Add one with /counter change.")
        )
    name = picked([counter], names) if counter else names.most_common()[0][0]
    choices = [(it.id, it.name) for it in mine if name in it.purse.values]
    controls: list[Control] = [
        Menu(
            tr(label, amount=_amount(totals[which]) // divisor, counter=name),
            "apply",
            (number, which, checksum(name), way),
            choices,
            several=True,
        )
        for way, (_, divisor, label) in _WAYS.items()
    ]
    controls += (
        Button(it, "apply", (number, which, checksum(it)))
        for it, _ in names.most_common(5)
        if it != name
    )
    others = {it: place for place, it in enumerate(totals) if it != totals[which]}
    controls += (
        Button(tr("Use {total}", total=total), "apply", (number, place, checksum(name)))
        for total, place in others.items()
    )
    whose = "" if request.gm else tr("You may apply it to your own characters, and a GM to anyone.")
    told = tr("Apply {total}, from #{number}", total=totals[which], number=number)
    return Message([Line(text=told, small=whose)], controls=controls)


@CONTROLS.menu("apply")
def apply(
    request: Request, values: Sequence[int], number: int, which: int, counter: int, way: int
) -> Message:
    """Change the counter of those who were picked."""
    (sign, divisor, _), ledger = _WAYS[way], Ledger(request)
    listed = [lookup.by_id(request, Sheet, it) for it in values]
    amount = Amount(
        picked([counter], listed[0].purse.values),
        sign,
        Fraction(_amount(_totals(request, number)[which]) // divisor),
    )
    ledger.change([holders.of(it) for it in listed], amount)
    if APPLIED not in (roll := actions.get(request, number)).offers:
        actions.put(request, roll.updated(offers=(*roll.offers, APPLIED)))
    return ledger.saved(tr("Counters, after #{number}", number=number))


def _amount(total: str) -> int:
    return int(total.split(maxsplit=1)[0])


def _totals(request: Request, number: int) -> list[str]:
    """A roll's totals, each with its label: `11 damage`."""
    action = actions.get(request, number)
    totals = [it.removeprefix(TOTAL) for it in action.offers if it.startswith(TOTAL)]
    if action.state is not State.CONFIRMED or action.secret or not totals:
        raise Refusal(tr("#{number} has no total to apply. Use /counter change.", number=number))
    return totals
