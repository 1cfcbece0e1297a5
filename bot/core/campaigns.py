"""Setting up: campaigns, their channels, their GMs and their rulings."""

from bot.core import journal, timezones
from bot.core.journal import Saved
from bot.core.unclear import asking
from bot.model.campaign import Campaign
from bot.model.naming import proper_name
from bot.model.rulings import CampaignSheet, Setting
from bot.store import campaigns, things
from bot.store.request import Request
from rules.errors import Refusal, listing, quote
from rules.language import tr
from rules.names import Names, fold, spelling

MOST_CAMPAIGNS = 100


def create(request: Request, name: str) -> Campaign:
    """Start a campaign in the caller's channel, with them as its GM."""
    name = proper_name(name)
    require_free_channel(request)
    require_free_name(request, name)
    started = Campaign(name=name, gm_users=frozenset({request.caller.user}))
    caller, language = request.caller, things.rulings(request).voice.language
    return campaigns.create(request.tx, caller.guild, caller.home, started, language)


def require_free_channel(request: Request) -> None:
    """Refuse to start a campaign where the caller may not, or where one has been started."""
    if not request.caller.manages_channel:
        raise Refusal(tr("You need the Manage Channels permission here to start a campaign."))
    if request.caller.home in campaigns.places(request):
        raise Refusal(
            tr(
                "This channel belongs to {campaign}. Start the new campaign in another "
                "channel; /campaign link can then move this one to it.",
                campaign=quote(request.campaign.name),
            )
        )


def require_free_name(request: Request, name: str, apart_from: Campaign | None = None) -> None:
    """Refuse a name that another of the server's campaigns has, or one campaign too many."""
    others = [
        other
        for other in campaigns.in_guild(request.tx, request.caller.guild)
        if other != apart_from
    ]
    if request.campaign not in (*others, apart_from):
        others.append(request.campaign)
    if any(spelling(other.name) == spelling(name) for other in others):
        raise Refusal(
            tr(
                "This server already has a campaign called {name}. Give another name.",
                name=quote(name),
            )
        )
    if len(others) >= MOST_CAMPAIGNS:
        raise Refusal(
            tr("A server may have {most} campaigns at most. Delete one first.", most=MOST_CAMPAIGNS)
        )


def link(request: Request, name: str | None, place: int, *, may_manage: bool) -> Campaign:
    """Join a channel or a category to a campaign of which the caller is a GM."""
    campaign = request.campaign
    if name:
        known = {
            campaign.name: campaign
            for campaign in campaigns.in_guild(request.tx, request.caller.guild)
        }
        campaign = known[
            Names(tr("campaign"), known, hint=tr("/campaign create starts one.")).find(name)
        ]
    if not campaign.has_as_gm(request.caller):
        raise Refusal(
            tr(
                "Only a GM of {campaign} may link a channel to it. Ask one.",
                campaign=quote(campaign.name),
            )
        )
    if not may_manage:
        raise Refusal(tr("You need the Manage Channels permission there to link it. Ask an admin."))
    campaigns.link(request.tx, request.caller.guild, place, campaign.id)
    return campaign


def appoint(request: Request, user: int | None, role: int | None, *, remove: bool) -> None:
    """Add or remove a GM, or a role whose members are GMs."""
    if not request.caller.manages_server:
        request.require_gm(tr("Only a GM may name GMs, unless you have Manage Server."))
    if user is None and role is None:
        raise Refusal(tr("Choose a user or a role."))
    users, roles = request.campaign.gm_users, request.campaign.gm_roles
    user_set = {user} if user else set()
    role_set = {role} if role else set()
    if remove and not (user_set <= users and role_set <= roles):
        raise Refusal(tr("That is not a named GM here. /campaign show lists them."))
    if not (remove or users or roles):
        # Naming the first GM ends what Manage Server gave, which whoever names one does not mean.
        user_set |= {request.caller.user}
    if remove:
        users, roles = users - user_set, roles - role_set
    else:
        users, roles = users | user_set, roles | role_set
    campaigns.save(request, request.campaign.updated(gm_users=users, gm_roles=roles))


def rule(request: Request, name: str, typed: str) -> Saved[CampaignSheet]:
    """Change a setting. The value `default` puts it back."""
    request.require_gm(tr("Only a GM may change a setting."))
    return journal.edit(request, tr("Ruling"), [with_setting(request, name, typed)])


def with_setting(request: Request, name: str, typed: str) -> CampaignSheet:
    """The campaign's sheet with one setting changed, not yet saved."""
    settings = request.registry.named(Setting)
    hint = tr(
        "The settings are {names}.",
        names=listing(list(settings), most=len(settings)),
    )
    setting = settings[Names(tr("setting"), settings, hint=hint).find(name)]
    read = timezones.read if setting is timezones.TIMEZONE else setting.parse
    value = setting.default if fold(typed) == "default" else asking(request, lambda: read(typed))
    rulings = things.campaign_sheet(request)
    values = {key: text for key, text in rulings.values.items() if key != setting.name}
    if value != setting.default or (setting.is_a_choice and fold(typed) != "default"):
        values[setting.name] = str(value)
    return rulings.updated(values=values)
