"""The verbs of controls that the core draws, or that one feature draws and another handles."""

from bot.model.reply import Verb, VerbId

ACT_ROLL = Verb(VerbId("act-roll"))
AGAIN = Verb(VerbId("again"))
APPLY = Verb(VerbId("apply"))
CONFIRM = Verb(VerbId("confirm"))
DETAILS = Verb(VerbId("details"))
GAME = Verb(VerbId("game"))
JOIN = Verb(VerbId("join"))
KEEP = Verb(VerbId("keep"))
LEAVE = Verb(VerbId("leave"))
MANAGE = Verb(VerbId("manage"))
NUDGE = Verb(VerbId("nudge"))
POST = Verb(VerbId("post"))
READY = Verb(VerbId("ready"))
REVEAL = Verb(VerbId("reveal"))
SCENE_END = Verb(VerbId("scene-end"))
