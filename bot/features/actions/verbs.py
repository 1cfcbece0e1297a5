"""The verbs of controls that are drawn by code which their handlers import."""

from bot.model.reply import Verb, VerbId

CORRECT = Verb(VerbId("correct"))
UNDO = Verb(VerbId("undo"))
