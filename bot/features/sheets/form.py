"""The form for a whole sheet, with a box for each group of stats."""

from collections.abc import Iterator, Mapping

from bot.model.layout import Layout
from bot.model.reply import Form, FormField, Verb
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from bot.model.thing import NEW
from rules.errors import Refusal
from rules.language import term, tr

_LONGEST_BOX = 4000
_BOXES_OF_STATS = ("stats", "optional", "counters")


def of(title: str, verb: Verb, numbers: tuple[int, ...], sheet: Sheet, rulings: Rulings) -> Form:
    """A sheet's form, with the game's stat names filled in."""
    notes = FormField(
        key="notes", label=tr("Notes"), hint=tr("Anything you like"), value=sheet.notes, long=True
    )
    name = FormField(key="name", label=tr("Name"), value=sheet.name, required=True)
    return verb.form(title, numbers, (name, *_boxes(sheet, rulings), notes))


def stats_in(typed: Mapping[str, str]) -> str:
    """All the stats and counters that were typed in the form."""
    return "\n".join(typed.get(key, "") for key in _BOXES_OF_STATS)


def _boxes(sheet: Sheet, rulings: Rulings) -> Iterator[FormField]:
    layout = sheet.layout(rulings)
    entries = dict.fromkeys(layout.stats, "") | ({} if sheet.id == NEW else sheet.typed(rulings))
    hint = tr("One to a line; add your own, skip any. Like: {example}", example=layout.example)
    if layout.game and 0 < len(layout.required) < len(layout.stats):
        needed = {stat: entries.pop(stat) for stat in layout.required}
        yield _box(sheet, "stats", tr("Stats"), hint, needed)
        has_default = tr("Each of these has a default. Fill in only those that differ from it.")
        yield _box(sheet, "optional", tr("Other stats"), has_default, entries)
    else:
        yield _box(sheet, "stats", tr("Stats"), hint, entries)
    if layout.counters and sheet.id == NEW:
        hint = tr("A number, or a number and its maximum, like 12/20. Skip any.")
        yield _box(sheet, "counters", tr("Counters"), hint, _starts(sheet, layout, rulings))


def _starts(sheet: Sheet, layout: Layout, rulings: Rulings) -> dict[str, str]:
    return dict.fromkeys(layout.counters, "") | sheet.started(rulings).purse.written()


def _box(sheet: Sheet, key: str, label: str, hint: str, entries: Mapping[str, str]) -> FormField:
    """A line for each entry. If they are too many, those that have no value give way."""
    lines = {stat: f"{term(stat)}: {value}" for stat, value in entries.items()}
    blanks = [stat for stat, value in entries.items() if not value]
    while len(text := "\n".join(lines.values())) > _LONGEST_BOX:
        if not blanks:
            raise Refusal(
                tr("{name} has more stats than a form can hold. Use /sheet set.", name=sheet.name)
            )
        del lines[blanks.pop()]
    return FormField(key=key, label=label, hint=hint, value=text, long=True)
