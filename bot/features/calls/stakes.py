"""What is at stake in a call: `on_failure` and `on_success`, read and worded."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.core import conditions, consequences, holders, prompts
from bot.core.actions.kind import ActionKind
from bot.core.actions.option import Option
from bot.core.consequences import Step
from bot.core.prompts import Prompt
from bot.model.base import Frozen
from bot.model.sheet import Sheet
from bot.store import stat_counts, things
from bot.store.request import Request
from rules.check import Outcome
from rules.errors import Refusal
from rules.gamefile.game import FileOutcome, Takes
from rules.language import marked, term, tr
from rules.names import Names

MOST_STEPS = 10
"""In each list, so that a call of 500 is still quick."""

_FORM = marked("Consequences")
_HALF = re.compile(r"(half|halved|1/2|½|(la )?moiti[ée]|demi)([- ](damage|(des )?d[ée]g[âa]ts))?")
_NOTHING = ("", "none", "nothing", "rien", "aucun", "aucune")
_TAKEN = {Takes.NONE: Fraction(0), Takes.DOUBLE: Fraction(2)}


class Stakes(Frozen):
    """What lands on those who fail, and on those who succeed.

    Attributes:
        half: A success takes half of each number of `failure`, besides any steps of its own.
    """

    failure: tuple[Step, ...] = ()
    success: tuple[Step, ...] = ()
    half: bool = False

    @property
    def removes(self) -> bool:
        """Whether it takes a counter or a condition away altogether."""
        return any(not (step.size or step.condition) for step in (*self.failure, *self.success))

    def share(self, outcome: Outcome) -> Fraction:
        """How much of `failure` an outcome takes."""
        if self.half and isinstance(outcome, FileOutcome) and outcome.takes:
            return _TAKEN[outcome.takes]
        if outcome.succeeded:
            return Fraction(1, 2) if self.half else Fraction(0)
        return Fraction(1)


def read(
    request: Request, on_failure: str, on_success: str, members: Iterable[int]
) -> Stakes | None:
    """Read both lists against the members' sheets, asking whatever is in doubt. For a GM only."""
    if not (on_failure or on_success):
        return None
    among = [holders.of(sheet) for sheet in things.by_ids(request, members).values()]

    def steps(typed: str) -> tuple[Step, ...]:
        listed = ",".join(entry for entry in _entries(typed) if not _is_half(entry))
        if listed.strip().lower() in _NOTHING:
            return ()
        found = consequences.read(request, listed, among)
        if len(found) > MOST_STEPS:
            raise Refusal(
                tr(
                    "A failure or a success may have {most} consequences at most. Leave some out.",
                    most=MOST_STEPS,
                )
            )
        return found

    failure, half = steps(on_failure), any(map(_is_half, _entries(on_success)))
    nothing_to_halve = half and not any(step.sign for step in failure)
    if nothing_to_halve or any(map(_is_half, _entries(on_failure))):
        raise Refusal(
            tr(
                "Half is for a success, and halves what a failure adds or takes away. Type it "
                "like: on_failure:HP -8d6 on_success:half."
            )
        )
    success = steps(on_success)
    return Stakes(failure=failure, success=success, half=half) if failure or success else None


def _entries(typed: str) -> list[str]:
    return re.split("[,;]", typed)


def _is_half(entry: str) -> bool:
    return bool(_HALF.fullmatch(entry.strip().lower()))


def _as_typed(request: Request, setup: ActionKind, typed: str) -> str | None:
    return " ".join(typed.split()) or None


def _names(request: Request, typed: str) -> list[str]:
    counters = stat_counts.used(request, Sheet, counters=True)
    return Names("", dict.fromkeys([*counters, *conditions.usual()])).containing(typed)


def _half_or_names(request: Request, typed: str) -> list[str]:
    return [*Names("", [term("half")]).containing(typed), *_names(request, typed)]


ON_FAILURE = Option(
    "On a failure",
    Prompt(
        "GM: what a failure brings, like: HP -8d6, Prone, SAN -1d6 each. Default: nothing",
        prompts.list_of(_names),
    ),
    _as_typed,
    gm_only=True,
    form=_FORM,
)
ON_SUCCESS = Option(
    "On a success",
    Prompt(
        "GM: what a success brings, like: half, or SAN -1, or Blessed 3 rounds. Default: nothing",
        prompts.list_of(_half_or_names),
    ),
    _as_typed,
    gm_only=True,
    form=_FORM,
)
