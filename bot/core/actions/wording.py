"""What the core adds to whatever a kind of action says."""

from bot.cards.phrases import dots
from bot.core.actions.kind import ActionKind
from bot.core.actions.world import World
from bot.model.report import Report
from rules.language import tr


def as_typed(setup: ActionKind, world: World, name: str) -> str:
    """An option's value as it would be typed."""
    value = getattr(setup, name)
    return "" if value is None else setup.OPTIONS[name].show(world, value)


def terms(setup: ActionKind, world: World) -> str:
    """The numbers and formulas that were typed."""
    told = []
    for name, option in setup.OPTIONS.items():
        if option.term and (value := as_typed(setup, world, name)) and setup.holds(world, name):
            told.append(tr("{label}: {value}", label=tr(option.label), value=value))
    return dots(*told)


def against(rolled: str, target: object) -> str:
    """What is rolled and any target, for a title."""
    if not rolled or target in (None, ""):
        return rolled
    return tr("{dice} against {target}", dice=rolled, target=target)


def finished(setup: ActionKind, world: World, report: Report) -> Report:
    """A preview or a result, with its remarks and its terms, and ready to store."""
    remarks = tuple(setup.remarks(world))
    lines = tuple(line.for_storage(world.npcs) for line in report.lines)
    details = tuple(line.for_storage(world.npcs) for line in report.details)
    return report.updated(
        lines=lines + remarks, details=details and details + remarks, terms=terms(setup, world)
    )
