"""The verbs of controls that the core draws, or that one feature draws and another handles."""

from bot.model.reply import Verb, VerbId

ACT_ROLL = Verb(VerbId("act-roll"))
ADD = Verb(VerbId("add"))
ADJUST = Verb(VerbId("adjust"))
AGAIN = Verb(VerbId("again"))
APPLY = Verb(VerbId("apply"))
CONFIRM = Verb(VerbId("confirm"))
DETAILS = Verb(VerbId("details"))
GAME = Verb(VerbId("game"))
JOIN = Verb(VerbId("join"))
KEEP = Verb(VerbId("keep"))
LEAVE = Verb(VerbId("leave"))
MANAGE = Verb(VerbId("manage"))
MEMBERS = Verb(VerbId("members"))
NUDGE = Verb(VerbId("nudge"))
PICK = Verb(VerbId("pick"))
POST = Verb(VerbId("post"))
READY = Verb(VerbId("ready"))
REVEAL = Verb(VerbId("reveal"))
SCENE_END = Verb(VerbId("scene-end"))
SET_UP = Verb(VerbId("set-up"))
