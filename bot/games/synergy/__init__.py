"""YiffieMon Synergy: groups that assist and do QA."""

from bot.core.feature import Feature
from bot.games.synergy import actions, cog, controls, model

SYNERGY = Feature(
    __name__,
    sheet=model.SynergySheet,
    things=[model.Group],
    kinds=[actions.Act, actions.Check],
    check=actions.CHECK,
    settings=[model.RANKS, model.BANDS, model.QA_ON],
    cogs=[cog.Synergy],
    controls=[controls.CONTROLS],
    live=[controls.POST],
)
