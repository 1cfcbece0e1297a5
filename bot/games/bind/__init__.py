"""BIND: group rolls, team rolls and checks."""

from bot.core.feature import Feature
from bot.games.bind import actions, cog, model

BIND = Feature(
    __name__,
    sheet=model.BindSheet,
    kinds=[actions.GroupRoll, actions.TeamRoll, actions.Check],
    check=actions.CHECK,
    settings=[model.TIE, model.ROUNDING],
    cogs=[cog.Bind],
)
