"""The verbs of controls that are drawn by code which their handlers import."""

from bot.model.reply import Verb, VerbId

CALL_HELP = Verb(VerbId("call-help"))
CALL_NEW = Verb(VerbId("call-new"))
CALL_WITH = Verb(VerbId("call-with"))
ORDER_BACK = Verb(VerbId("order-back"))
ORDER_JOIN = Verb(VerbId("order-join"))
ORDER_MEMBERS = Verb(VerbId("order-members"))
ORDER_NEXT = Verb(VerbId("order-next"))
ORDER_END = Verb(VerbId("order-end"))
