"""A campaign: its GMs, channels and rulings."""

from collections.abc import Iterator, Sequence, Set
from typing import Any

from bot.cards.phrases import dots
from bot.core import known_games
from bot.core.feature import Feature
from bot.files import packing
from bot.model.campaign import Campaign
from bot.model.reply import File, Message
from bot.model.report import Line, Tag
from bot.model.rulings import Rulings, Setting
from rules.errors import listing
from rules.language import term, tr


def gms(campaign: Campaign) -> list[Line]:
    """Who the GMs are."""
    tags = [Tag("user", (user,)) for user in sorted(campaign.gm_users)]
    tags += [Tag("role", (role,)) for role in sorted(campaign.gm_roles)]
    unnamed = tr("anyone with Manage Server, until /campaign gm names one")
    return [Line(tr("GMs:"), "" if tags else unnamed, tags=tuple(tags))]


def whole(campaign: Campaign, places: Sequence[int], rulings: Rulings, tags: Set[str]) -> Message:
    """A campaign that has things with these `tags`. Place 0 is every other channel."""
    rest = tr("every channel with no campaign of its own") if 0 in places else ""
    linked = tuple(Tag("channel", (place,)) for place in places if place)
    lines = [*gms(campaign), Line(tr("Played in:"), rest, tags=linked)]
    if game := rulings.game:
        lines.append(Line(tr("Game:"), game.name, game.credit))
    for place, setting in enumerate(_in_play(rulings, tags)):
        about = dots(tr(setting.about), listing([term(word) for word in setting.words], "or"))
        lines.append(Line(f"{setting.name}:", rulings.worded(setting), about, gap=not place))
    return Message(lines, campaign.name, footer=tr("A GM changes a setting with /campaign set"))


def game_file(rulings: Rulings) -> Message:
    """The campaign's game file to edit, or else one to start from, and the games to choose from."""
    if game := rulings.game:
        name, text = game.name, game.text
        line = Line(text=tr("This is the file of {game}.", game=game.name))
    else:
        name, text = tr("My game"), known_games.following_files(rulings.registry).starter()
        line = Line(text=tr("This is a game file to start from, with a comment on each part."))
    how = Line(text=tr("Change it in any text editor, and send it as the file of /campaign game."))
    file = File(packing.file_name(name, "game.toml"), text.encode)
    return Message([line, how], controls=[known_games.menu(rulings.registry)], file=file)


def _in_play(rulings: Rulings, tags: Set[str]) -> Iterator[Setting[Any]]:
    """The settings of the games that are played, and any other that a GM has changed."""
    played = {*tags, rulings[rulings.registry.named(Setting)["system"]]}
    for feature in rulings.registry.every(Feature):
        used = not feature.sheet or any(
            sort.TAG in played for sort in (feature.sheet, *feature.things)
        )
        yield from (
            setting for setting in feature.settings if used or setting.name in rulings.values
        )
