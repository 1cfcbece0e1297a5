"""The small print of the Set up panel: where to find what its menus do not have."""

from collections.abc import Iterator, Mapping, Sequence

from bot.core.actions.kind import ActionKind
from bot.core.actions.option import Option
from bot.model.report import Line
from bot.store.request import Request
from rules.errors import listing
from rules.language import tr


def lines(
    request: Request, setup: ActionKind, forms: Mapping[str, Sequence[str]]
) -> Iterator[Line]:
    """Why a menu of characters is not there, and what is typed in each of the `forms`."""
    characters = (option for option in setup.OPTIONS.values() if option.sheet and option.required)
    if not all(_has_menu(request, setup, option) for option in characters):
        yield Line(
            text=tr(
                "There is no character to pick yet. Players make theirs with My sheet, on the "
                "panel of /play. Then open these menus again."
            )
        )
    for title, names in forms.items():
        options = [setup.OPTIONS[name] for name in names]
        typed = [tr(option.label) for option in options if not _has_menu(request, setup, option)]
        if not all(option.picks for option in options):  # Otherwise the panel has no such button.
            yield Line(small=tr("Under {form}…: {options}", form=tr(title), options=listing(typed)))


def _has_menu(request: Request, setup: ActionKind, option: Option) -> bool:
    return bool(option.picks and option.picks.choices(request, setup))
