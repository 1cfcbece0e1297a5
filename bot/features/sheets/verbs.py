"""The verbs of controls that are drawn by code which their handlers import."""

from bot.model.reply import Verb, VerbId

EDIT_SHEET = Verb(VerbId("edit-sheet"))
MAKE_NPC = Verb(VerbId("make-npc"))
