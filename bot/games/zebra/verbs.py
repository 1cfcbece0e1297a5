"""The verbs of controls that are drawn by code which their handlers import."""

from bot.model.reply import Verb, VerbId

BATTLE_END = Verb(VerbId("battle-end"))
BATTLE_HEAL = Verb(VerbId("battle-heal"))
MOVES = Verb(VerbId("moves"))
MY_MOVE = Verb(VerbId("my-move"))
OWN_CHECK = Verb(VerbId("own-check"))
PLAY_ON = Verb(VerbId("play-on"))
"""Its numbers are the open round's, and the revision that the GM saw."""
ONE_ROUND = Verb(VerbId("one-round"))
