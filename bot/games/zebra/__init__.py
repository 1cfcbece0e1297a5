"""Zebra Island: group actions, checks, fights, wounds and weapons."""

from bot.core.feature import Feature
from bot.games.zebra import check, cog, controls, fight, group, model, weapon_cog, wounds_cog

ZEBRA = Feature(
    __name__,
    sheet=model.ZebraSheet,
    things=[model.OwnWeapon],
    kinds=[
        check.Check,
        group.Cumulated,
        group.Led,
        group.Coordinated,
        group.Strategic,
        fight.Fight,
        fight.Melee,
    ],
    check=check.OwnCheck,
    settings=[model.TABLE],
    cogs=[cog.Zebra, weapon_cog.Weapons, wounds_cog.Wounds],
    controls=[controls.CONTROLS, weapon_cog.CONTROLS],
)
