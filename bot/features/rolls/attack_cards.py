"""An attack, told. Of an NPC's defence and health, players learn only what play shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.cards import checks, counters, signs
from bot.cards.phrases import dots, percent, rolls
from bot.model.report import Line, Report, Tone
from bot.model.sheet import Sheet
from rules.attack import Damage
from rules.check import Outcome, Rolled, Sign
from rules.language import term, tr, tr_n
from rules.notation import wording


@dataclass
class Blow:
    """One attack roll at one target, as far as it is known.

    Attributes:
        defence: What it had to reach, if that is known.
        open_defence: Players may know that number.
        outcome: None until it is rolled and judged.
        state: How it leaves the target, as anyone may know.
        numbers: The same, for a GM.
    """

    target: Sheet
    key: str
    defence: int | None
    open_defence: bool
    rolled: Rolled | None = None
    outcome: Outcome | None = None
    damage: Damage | None = None
    chance: Fraction | None = None
    state: str = ""
    numbers: str = ""

    @property
    def hits(self) -> bool:
        return bool(self.outcome and self.outcome.succeeded)


def verdict(outcome: Outcome) -> str:
    """An outcome, as an attack has it."""
    if outcome.sign is Sign.CRITICAL_SUCCESS:
        return tr("Critical hit")
    if outcome.sign is Sign.SUCCESS:
        return tr("Hit")
    return tr("Miss") if outcome.sign is Sign.FAILURE else outcome.worded()


def report(blows: Sequence[Blow], attacker: Sheet | None, label: str) -> Report:
    """The answer, who attacks, and a row for each blow."""
    hidden = attacker.name if attacker and attacker.private else ""
    lines = [Line(attacker.name if attacker else "", label)] if attacker or label else []
    details = list(lines)
    for blow in blows:
        lines.append(row := _row(blow, hidden, alone=len(blows) == 1))
        details += [row, *_for_the_gm(blow)]
    hits = sum(blow.hits for blow in blows)
    return Report(
        headline=_headline(blows, hits),
        lines=tuple(lines),
        details=tuple(details),
        tone=Tone.GOOD if hits else Tone.PLAIN,
        hides_dice=bool(hidden),
    )


def _headline(blows: Sequence[Blow], hits: int) -> str:
    if len(blows) == 1:
        return _result(blows[0])
    if not blows or any(blow.outcome is None for blow in blows):
        return tr_n("{n} attack", "{n} attacks", len(blows))
    return tr_n("{n} hit out of {count}", "{n} hits out of {count}", hits, count=len(blows))


def _result(blow: Blow) -> str:
    if blow.outcome is None:
        return tr("Hit or miss?") if blow.rolled else tr("To be rolled")
    if blow.damage is None:
        return verdict(blow.outcome)
    amount = counters.amount(blow.damage.amount)
    return tr("{hit} for {damage}", hit=verdict(blow.outcome), damage=amount)


def _row(blow: Blow, hidden: str, *, alone: bool) -> Line:
    rolled, total, small = blow.rolled, "", []
    if rolled:
        if rolled.total is not None:
            total = tr("{total} to hit", total=wording.amount(rolled.total))
        small = [rolls([rolled.dice]), checks.natural(rolled), *rolled.remarks]
        small.append(checks.working(rolled))
    if blow.open_defence and blow.defence is not None:
        total = tr("{dice} against {target}", dice=total, target=blow.defence).strip()
    if blow.damage:
        small.append(f"{term('damage')} {rolls([blow.damage.working])}")
    text = dots("" if alone else _result(blow), total, *(rolled.tags if rolled else ()), blow.state)
    sign = checks.sign(blow.outcome) if blow.outcome else signs.WAITING
    return Line(blow.target.name, text, dots(*small), sign=sign, of=hidden)


def _for_the_gm(blow: Blow) -> Iterator[Line]:
    told = dots(
        blow.defence is not None and tr("needs {number}", number=blow.defence),
        blow.chance is not None and tr("{chance} to hit", chance=percent(blow.chance)),
        blow.numbers,
    )
    if told:
        yield Line(small=told, of=blow.target.name)
