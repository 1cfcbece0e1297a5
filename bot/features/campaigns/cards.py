"""A campaign: its GMs, channels and rulings."""

from collections.abc import Sequence

from bot.model.campaign import Campaign
from bot.model.registry import REGISTRY
from bot.model.reply import Message
from bot.model.report import Line, Tag
from bot.model.rulings import Rulings
from rules.errors import listing


def gms(campaign: Campaign) -> list[Line]:
    """Who the GMs are."""
    tags = [Tag("user", (each,)) for each in sorted(campaign.gm_users)]
    tags += [Tag("role", (each,)) for each in sorted(campaign.gm_roles)]
    unnamed = "anyone with Manage Server, until /campaign gm names one"
    return [Line("GMs:", "" if tags else unnamed, tags=tuple(tags))]


def whole(campaign: Campaign, places: Sequence[int], rulings: Rulings) -> Message:
    """Everything about a campaign. Place 0 is the rest of the server."""
    rest = "every channel with no campaign of its own" if 0 in places else ""
    linked = tuple(Tag("channel", (place,)) for place in places if place)
    lines = [*gms(campaign), Line("Played in:", rest, tags=linked), Line("Settings", gap=True)]
    for name, setting in REGISTRY.settings.items():
        about = setting.about + (f": {listing(setting.words, 'or')}" if setting.words else "")
        lines.append(Line(text=f"{name}: {rulings[setting]}", small=about))
    return Message(
        lines, campaign.name, [Line(small="A GM changes them with /campaign set", gap=True)]
    )
