"""What each rule of a call means, for its menu."""

from rules.calls import Rule
from rules.language import marked

RULES: dict[str, str] = {
    Rule.EACH: marked("Each succeeds or fails alone"),
    Rule.ALL: marked("The group succeeds if everyone does"),
    Rule.ANY: marked("The group succeeds if anyone does"),
    Rule.HALF: marked("The group succeeds if at least half do"),
    Rule.BEST: marked("The best roll counts for all"),
    Rule.WORST: marked("The worst roll counts for all"),
    Rule.TOTAL: marked("The totals are added up"),
    Rule.ORDER: marked("A turn order, for a fight"),
    Rule.HELP: marked("The leader rolls, and the others help"),
}
