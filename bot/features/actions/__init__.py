"""What people do with any card: join, manage, confirm, undo and save it."""

from bot.core.feature import Feature
from bot.features.actions import (
    buttons,
    cog,
    joining,
    manage,
    pending,
    readiness,
    saved,
    saved_cog,
    saved_menu,
    undo,
)

ACTIONS = Feature(
    __name__,
    things=[saved.SavedAction],
    cogs=[cog.Cards, saved_cog.Actions],
    controls=[
        module.CONTROLS
        for module in (buttons, joining, manage, pending, readiness, saved_cog, saved_menu, undo)
    ],
)
