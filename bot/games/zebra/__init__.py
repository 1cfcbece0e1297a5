"""Zebra Island: group actions, checks, fights, wounds and weapons."""

from bot.core.feature import Feature
from bot.games.zebra import (
    check,
    cog,
    contest,
    controls,
    coordination,
    fight,
    group,
    model,
    series,
    weapon_cog,
    weapons,
    wounds_cog,
)
from bot.games.zebra.battle import playing_on
from bot.games.zebra.battle.actions import Battle
from bot.games.zebra.battle.cog import Battles
from bot.games.zebra.battle.controls import CONTROLS as BATTLE_CONTROLS

ZEBRA = Feature(
    __name__,
    sheet=model.ZebraSheet,
    things=[model.OwnWeapon, series.Series],
    kinds=[
        check.Check,
        group.Cumulated,
        coordination.Led,
        coordination.Coordinated,
        coordination.Strategic,
        fight.Fight,
        fight.Melee,
        contest.Contest,
        Battle,
    ],
    check=check.CHECK,
    settings=[model.TABLE, model.OUTNUMBERED],
    gear=weapons.in_brackets,
    cogs=[cog.Zebra, Battles, weapon_cog.Weapons, wounds_cog.Wounds],
    controls=[controls.CONTROLS, BATTLE_CONTROLS, playing_on.CONTROLS, weapon_cog.CONTROLS],
)
