"""The chance that a Synergy Group succeeds."""

from rules.dice import Chance, RandomDice
from rules.odds import Estimate
from rules.synergy.action import Lineup, assist

DICE_BUDGET = 2500
"""About how many dice a simulation may roll, which keeps it to some milliseconds."""
FEWEST_RUNS = 20


def success_odds(lineup: Lineup, chance: Chance, budget: int = DICE_BUDGET) -> Estimate | None:
    """The chance of any success, or None for a group too large to simulate within the budget.

    It is exact for a lone assistant. Otherwise the help is played many times, and the leader's
    own roll, which is most of the luck, is counted exactly in each.
    """
    helpers = len(lineup.assistants) - 1
    if not helpers:
        return Estimate(float(lineup.assistants[0].skill.success_odds()))
    runs = budget * 2 // (2 + helpers * (2 + len(lineup.reviewers)))
    if runs < FEWEST_RUNS:
        return None
    played = (assist(lineup, RandomDice(chance)) for _ in range(runs))
    return Estimate.of([float(run.leader.skill.success_odds(run.change)) for run in played])
