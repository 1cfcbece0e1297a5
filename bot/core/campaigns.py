"""Setting a table up: campaigns, their channels, their GMs and their rulings."""

from bot.core import journal
from bot.core.journal import Saved
from bot.model.campaign import Caller, Campaign
from bot.model.registry import REGISTRY
from bot.model.rulings import Rulings
from bot.model.thing import proper_name
from bot.store import campaigns, things
from bot.store.database import Transaction
from bot.store.request import Scope
from rules.errors import Refusal, listing, quote
from rules.names import Names, fold, spelling

MOST_CAMPAIGNS = 100
DEFAULT = Campaign(name="Default")


async def of(tx: Transaction, caller: Caller, campaign: int | None) -> Campaign:
    """A campaign by id, or the one where the caller is. The default is made when first needed."""
    if campaign is not None:
        if found := await campaigns.by_id(tx, caller.guild, campaign):
            return found
        raise Refusal("That belongs to a campaign that this server does not have. Start afresh.")
    return await campaigns.here(tx, caller) or await campaigns.create(
        tx, caller.guild, campaigns.ELSEWHERE, DEFAULT
    )


async def create(scope: Scope, name: str) -> Campaign:
    """Start a campaign in the caller's channel, with them as its GM."""
    name = proper_name(name)
    await require_free_channel(scope)
    await require_free_name(scope, name)
    started = Campaign(name=name, gm_users=frozenset({scope.caller.user}))
    return await campaigns.create(scope.tx, scope.caller.guild, scope.caller.home, started)


async def require_free_channel(scope: Scope) -> None:
    """Refuse to start a campaign where the caller may not, or where one has been started."""
    if not scope.caller.manages_channel:
        raise Refusal("You need the Manage Channels permission here to start a campaign.")
    if scope.caller.home in await campaigns.places(scope):
        raise Refusal(
            f"This channel belongs to {quote(scope.campaign.name)}. Start the new campaign in "
            "another channel; /campaign link can then move this one to it."
        )


async def require_free_name(scope: Scope, name: str, but: Campaign | None = None) -> None:
    """Refuse a name that another of the server's campaigns has, or one campaign too many."""
    others = [it for it in await campaigns.in_guild(scope.tx, scope.caller.guild) if it != but]
    if any(spelling(other.name) == spelling(name) for other in others):
        raise Refusal(
            f"This server already has a campaign called {quote(name)}. Give another name."
        )
    if len(others) >= MOST_CAMPAIGNS:
        raise Refusal(f"A server may have {MOST_CAMPAIGNS} campaigns at most. Delete one first.")


async def link(scope: Scope, name: str | None, place: int, *, may_manage: bool) -> Campaign:
    """Join a channel or a category to a campaign of which the caller is a GM."""
    campaign = scope.campaign
    if name:
        known = {each.name: each for each in await campaigns.in_guild(scope.tx, scope.caller.guild)}
        campaign = known[Names("campaign", known, hint="/campaign create starts one.").find(name)]
    if not campaign.has_as_gm(scope.caller):
        raise Refusal(f"Only a GM of {quote(campaign.name)} may link a channel to it. Ask one.")
    if not may_manage:
        raise Refusal("You need the Manage Channels permission there to link it. Ask an admin.")
    await campaigns.link(scope.tx, scope.caller.guild, place, campaign.id)
    return campaign


async def appoint(scope: Scope, user: int | None, role: int | None, *, remove: bool) -> None:
    """Add or remove a GM, or a role whose members are GMs."""
    if not scope.caller.manages_server:
        scope.require_gm("name GMs, unless you have Manage Server")
    if user is None and role is None:
        raise Refusal("Choose a user or a role.")
    users, roles = scope.campaign.gm_users, scope.campaign.gm_roles
    user_set, role_set = (frozenset([each] if each else []) for each in (user, role))
    if remove and not (user_set <= users and role_set <= roles):
        raise Refusal("That is not a named GM here. /campaign show lists them.")
    if not (remove or users or roles):
        # Naming the first GM ends what Manage Server gave, which whoever names one does not mean.
        user_set |= {scope.caller.user}
    users, roles = (
        (users - user_set, roles - role_set) if remove else (users | user_set, roles | role_set)
    )
    await campaigns.save(scope, scope.campaign.but(gm_users=users, gm_roles=roles))


async def rule(scope: Scope, name: str, typed: str) -> Saved[Rulings]:
    """Change a setting. The value `default` puts it back."""
    scope.require_gm("change a setting")
    hint = f"The settings are {listing(list(REGISTRY.settings), most=len(REGISTRY.settings))}."
    setting = REGISTRY.settings[Names("setting", REGISTRY.settings, hint=hint).find(name)]
    value = setting.default if fold(typed) == "default" else setting.parse(typed)
    rulings = await things.rulings(scope)
    values = {key: text for key, text in rulings.values.items() if key != setting.name}
    if value != setting.default:
        values[setting.name] = str(value)
    return await journal.edit(scope, "Ruling", [rulings.but(values=values)])
