"""What a GM reads before a campaign takes on a game: its odds, and what it does to the sheets."""

from collections.abc import Iterable, Iterator, Sequence

from bot.cards import checks
from bot.cards.phrases import dots, roll_call
from bot.core.game_change import Fitted, GameChange, Worth
from bot.model import game_samples
from bot.model.report import Line
from rules.errors import Refusal
from rules.gamefile.game import Game
from rules.language import term, tr, tr_n
from rules.numbers import signed, written


def lines(change: GameChange, fitted: Sequence[Fitted]) -> Iterator[Line]:
    """The whole preview, with what needs a decision first."""
    game = change.new_game
    if game:
        yield from _game(game)
        yield from _section(
            tr("These seem to be modifiers, where the game wants scores. I can convert them:"),
            ((each, _scores(each)) for each in fitted),
        )
        yield from _section(
            tr("These do not fit the game's ranges. They are kept, and /sheet set changes them:"),
            ((each, _misfits(game, each)) for each in fitted),
        )
    else:
        yield Line(text=tr("Sheets keep their numbers, and a stat is added to plain dice again."))
    in_use = dict.fromkeys(stat for each in fitted for stat in each.new.stats)
    if game and change.old_game:
        in_use |= dict.fromkeys(stat.name for stat in change.old_game.stats if game.stat(stat.name))
    yield from _section(
        tr("Unless converted, these will be worth something else in a roll:")
        if any(each.scores for each in fitted)
        else tr("These will be worth something else in a roll:"),
        ((each, [_worth(each, worth) for worth in change.worths(each, in_use)]) for each in fitted),
    )
    yield from _section(
        tr("These get the game's names and counters:"),
        ((each, _additions(each)) for each in fitted),
    )


def _game(game: Game) -> Iterator[Line]:
    yield Line(
        text=dots(
            tr_n("{n} stat", "{n} stats", len(game.stats)),
            game.counters and tr_n("{n} counter", "{n} counters", len(game.counters)),
            tr("helpers may join a leader") if game.help else tr("no rule for helping"),
        ),
        small=game.credit,
    )
    sample = game_samples.check(game)
    roll = f"{term(sample.stat)} {written(sample.value)}"
    if (target := game.target if sample.target is None else sample.target) is not None:
        typed = game_samples.target_typed(game, target)
        roll = tr("{dice} against {target}", dice=roll, target=typed)
    yield Line(tr("A sample check:"), roll, gap=True)
    try:
        found = game_samples.odds(game, sample)
    except Refusal as refusal:
        yield Line(text=tr("It cannot be rolled. {why}", why=refusal))
        return
    if not found:
        yield Line(text=tr("It has too many dice for me to work out its odds."))
        return
    yield from checks.odds(found.outcomes)
    if found.runs:
        yield Line(small=tr("simulated {runs:,} times", runs=found.runs))


def _section(heading: str, rows: Iterable[tuple[Fitted, list[str]]]) -> Iterator[Line]:
    """A heading and its rows, if it has any. Sheets of which the same is said share a row."""
    alike: dict[str, list[Fitted]] = {}
    for fitted, parts in rows:
        if parts:
            alike.setdefault(dots(*parts), []).append(fitted)
    if alike:
        yield Line(heading, gap=True)
    for said, group in alike.items():
        squads = {each.old.name: each.old.squad for each in group if each.old.squad}
        names = [each.old.name for each in group]
        yield Line(text=f"{roll_call(names, squads, most=len(names))}: {said}")


def _scores(fitted: Fitted) -> list[str]:
    return [
        f"{term(stat)} {signed(fitted.new.stats[stat])} → {written(score)}"
        for stat, score in fitted.scores.items()
    ]


def _misfits(game: Game, fitted: Fitted) -> list[str]:
    sheet = fitted.new
    worths = game.worths(sheet.numbers)
    found = [(stat.name, stat.low, stat.high) for stat in game.misfits(sheet.numbers)]
    found += (
        (counter.name, 0, counter.maximum)
        for counter in game.counters
        if counter.maximum and sheet.stat_called(counter.name)
    )
    return [
        tr(
            "{stat} {value} is not from {low} to {high}",
            stat=term(name),
            value=written(worths.held(name) or 0),
            low=written(low),
            high=written(high),
        )
        for name, low, high in found
    ]


def _worth(fitted: Fitted, worth: Worth) -> str:
    held = fitted.new.stats.get(worth.stat)
    stat = term(worth.stat)
    before, after = ("?" if each is None else signed(each) for each in (worth.before, worth.after))
    return tr(
        "{stat} counts {after}, not {before}",
        stat=tr("{stat} (not on the sheet)", stat=stat)
        if held is None
        else f"{stat} {written(held)}",
        after=after,
        before=before,
    )


def _additions(fitted: Fitted) -> list[str]:
    had = {fitted.renamed.get(name, name) for name in fitted.old.purse.values}
    renamed = [f"{old} → {term(new)}" for old, new in fitted.renamed.items() if old != term(new)]
    counters = fitted.new.purse.written().items()
    return renamed + [f"{term(name)} {value}" for name, value in counters if name not in had]
