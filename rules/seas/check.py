"""One officer's test of skill."""

from dataclasses import dataclass

from rules.check import FAILURE, SUCCESS, Rolled
from rules.dice import PLAIN_ROLL, Dice
from rules.language import tr
from rules.numbers import written
from rules.scored import ScoreCheck
from rules.seas.crossing import D10, Pool, effective


@dataclass(frozen=True)
class SkillCheck(ScoreCheck):
    """One d10, which is a Success from 1 up to the skill. The game has no target."""

    def throw(self, dice: Dice, who: str) -> Rolled:
        face, skill = dice.roll(D10, who, PLAIN_ROLL), self.score.total
        outcome = SUCCESS if Pool((face,), skill).successes else FAILURE
        return Rolled(outcome, dice=str(face), against=written(skill), score=self.score)

    def aim(self) -> str:
        return tr("needs {target} or less", target=written(effective(self.score.total)))
