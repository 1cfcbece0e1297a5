"""Reading the stats and formulas that people type."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from bot.core import questions
from bot.model import modifiers
from bot.model.layout import Layout, as_typed
from bot.model.naming import proper_stat, unquoted
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import stat_counts, things
from bot.store.request import Request
from rules.errors import Refusal, listing, quote
from rules.formula import Formula
from rules.language import term, tr
from rules.names import Names, fold
from rules.numbers import whole

S = TypeVar("S", bound=Sheet)

# Besides a comma, a semicolon or a new line, just a space after a value parts two stats.
_AFTER_A_VALUE = re.compile(
    r"(?:(?<=[\s:=+−–-]\d)|(?<=[\s:=+−–-]\d\d)) (?=[^\W\d_])"
    r'(?!(?:[^"“”]*)["”](?:[\s:=]|$))'  # but not within quotes
)
_LABEL = re.compile(r"[^\d:=+−–]*")
_NUMBERED = re.compile(r"(?i)(?:\w+ )?(?:level|lvl|tier|rank|circle|niveau|rang|cercle) \d+")
"""How a name with a number in it usually begins: Level 1 slots."""

_GAUGE = re.compile(r"\d+ ?/ ?\d+ *")
"""A value such as 7/7, which makes a counter and not a stat."""


def known(request: Request, system: type[Sheet], extras: Sequence[str] = ()) -> Names:
    """The game's stats and the campaign's. Those that only NPCs have are never shown to players."""
    return among(request, system, stat_counts.used(request, system), extras)


def among(
    request: Request, system: type[Sheet], used: Mapping[str, bool], extras: Sequence[str] = ()
) -> Names:
    """The stats that may be typed, given those `used` and whether a player's sheet has each."""
    listed = [stat for stat, public in used.items() if public or request.gm]
    layout = system.layout(things.rulings(request))
    own = dict.fromkeys([*layout.stats, *extras])
    return Names(
        tr("stat"),
        [*own, *listed],
        aliases=_aliases(layout, [*own, *listed], used),
        unlisted=used,
        synonyms={word: stat for word, stat in layout.synonyms.items() if stat in own},
        hint=tr("Put it on a sheet first, with /sheet set."),
    )


def _aliases(layout: Layout, stats: Iterable[str], used: Iterable[str]) -> dict[str, str]:
    """Other ways to type the stats, but for any that is the name of a stat of its own."""
    taken = set(map(fold, (*used, *layout.stats)))
    every = {**{term(stat): stat for stat in stats}, **layout.aliases}
    return {alias: stat for alias, stat in every.items() if fold(alias) not in taken}


def _set_like_stats(system: type[Sheet], rulings: Rulings) -> tuple[str, ...]:
    return *system.EXTRAS, *system.layout(rulings).counters


def formula(request: Request, system: type[Sheet], typed: str) -> Formula:
    """Read a formula whose stats the game, or someone in the campaign, has."""
    stats = known(request, system)

    def insisted_on(word: str) -> str:
        """A player is not told which stats NPCs have, and so may go ahead with any."""
        if request.gm or not fold(word):
            return stats.find(word)
        name = proper_stat(unquoted(word))
        use = tr("Use {stat}, which counts 0 for whoever lacks it", stat=name)
        return questions.ask(request, str(stats.unknown(word)), {name: use})

    return Formula.parse(typed, stats, insisted_on)


class StatReader(NamedTuple):
    """Sets stats from what was typed, knowing the names that are in use."""

    request: Request
    known: Names
    rulings: Rulings

    @classmethod
    def of(cls, request: Request, system: type[Sheet]) -> "StatReader":
        rulings = things.rulings(request)
        return cls(request, known(request, system, _set_like_stats(system, rulings)), rulings)

    def read(self, sheet: S, typed: str, *, blanks: bool = False) -> S:
        """Set `Strength 7, Nerve: 6`. With `blanks`, a stat that has no value is passed over."""
        return self.set(sheet, self.pairs(sheet, typed, blanks=blanks))

    def pairs(self, sheet: Sheet, typed: str, *, blanks: bool = False) -> list[tuple[str, str]]:
        """Each stat's or counter's full name, with its value as it was typed."""
        request, system = self.request, type(sheet)
        used = stat_counts.used(request, system, counters=True) | stat_counts.used(request, system)
        extras = _set_like_stats(system, self.rulings)
        reader = self._replace(known=among(request, system, used, extras))
        runs = (" ".join(run.split()) for run in re.split(r"[,;\n]", typed))
        entries = [entry for run in runs if run for entry in reader._entries(run)]
        if not entries and not blanks:
            example = sheet.layout(self.rulings).example
            raise Refusal(tr("Type stats like this: {example}.", example=example))
        split = (sheet.split(entry, self.rulings) for entry in entries)
        pairs = [(label, value) for label, value in split if value or not blanks]
        labels = reader._as_meant(sheet, [label for label, _ in pairs])
        return [
            (reader.stat(sheet, label), value)
            for label, (_, value) in zip(labels, pairs, strict=True)
        ]

    def set_each(self, sheets: Sequence[S], typed: str) -> list[S]:
        """Set the same stats on many sheets, working them out once for those that are alike."""
        pairs = self.pairs(sheets[0], typed)
        done = {}
        fields = set(type(sheets[0]).model_fields) - set(Thing.model_fields)
        changed = []
        for sheet in sheets:
            if (alike := sheet.model_dump_json(include=fields)) not in done:
                done[alike] = self.set(sheet, pairs)
            changed.append(
                sheet.updated(**{field: getattr(done[alike], field) for field in fields})
            )
        return changed

    def set(self, sheet: S, pairs: Iterable[tuple[str, str]]) -> S:
        """Set each stat to its value as typed. The value `none` removes it."""
        done = set()
        for stat, value in self._with_scores(sheet, list(pairs)):
            if fold(stat) in done:
                raise Refusal(tr("{stat} is there twice. Type it once.", stat=stat))
            done.add(fold(stat))
            removed, counted = fold(value) == "none", sheet.purse.spelt(stat)
            gauge = stat not in sheet.EXTRAS and _GAUGE.fullmatch(value)
            if gauge or (counted and value.strip().isdecimal()):
                sheet = sheet.with_counter(stat, value, self.rulings)
            elif counted and removed:
                sheet = sheet.updated(purse=sheet.purse.without(stat))
            else:
                sheet = sheet.with_stat(stat, None if removed else value, self.rulings)
        return sheet

    def stat(self, sheet: Sheet, label: str) -> str:
        """The full name of the stat that a label means. Whoever calls it must show or ask that."""
        stem, suffix = sheet.stem(label)
        bare = unquoted(stem)
        if meant := sheet.synonym(bare):
            return sheet.stat_called(bare) or (meant if bare == stem else proper_stat(bare))
        return self.name(stem) + suffix

    def name(self, typed: str) -> str:
        """A known stat's full name, or a new one. Quotes insist on a new one."""
        bare = unquoted(typed)
        if name := self.known.exact(bare):
            return name
        name = proper_stat(bare)
        if bare == typed:
            begun = self.known.beginning(name)
            if len(begun) == 1:
                return begun[0]
            if near := begun or self.known.misspelt(name):
                raise Refusal(
                    tr(
                        "By {name}, did you mean {names}? If it is a new one, put it in "
                        'quotes: "{other}".',
                        name=quote(name),
                        names=listing(near, "or"),
                        other=name,
                    )
                )
        return name[0].upper() + name[1:]

    def counter(self, typed: str, *, may_be_new: bool) -> str:
        """The full name of a counter that is being written. It asks where there is any doubt."""
        inner_number = re.match(r".*? \d+(?= )", typed)
        if inner_number and self._is_new(typed) and not _NUMBERED.fullmatch(inner_number[0]):
            name = proper_stat(typed)
            why = tr("Is {name} one name? If not, put a comma between two.", name=quote(name))
            questions.ask(self.request, why, {name: tr("It is one name")})
        return self.name(self._completed(typed, may_be_new=may_be_new))

    def _with_scores(self, sheet: Sheet, pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
        """Ask about `Strength 3`, where the game wants a score such as 16."""
        if not (game := sheet.followed(self.rulings)):
            return pairs
        typed = {}
        for stat, value in pairs:
            with suppress(Refusal):
                typed[stat] = whole(value, stat)
        doubtful = modifiers.as_scores(game, sheet.stats | typed)
        scores = {stat: score for stat, score in doubtful.items() if stat in typed}
        # A score that is only a little below the average is nothing to wonder at.
        if all(2 * typed[stat] > modifiers.average(game, stat) for stat in scores):
            return pairs
        low = as_typed({stat: typed[stat] for stat in scores})
        why = tr(
            "{game} wants scores, and {stats} looks like a modifier. As a score, that is {scores}.",
            game=game.name,
            stats=low,
            scores=as_typed(scores),
        )
        choices = {"convert": tr("Convert to scores")}
        if not game.misfits(typed):
            choices["keep"] = tr("Keep what I typed")
        if questions.ask(self.request, why, choices) == "keep":
            return pairs
        return [(stat, str(scores.get(stat, value))) for stat, value in pairs]

    def _is_new(self, typed: str) -> bool:
        return unquoted(typed) == typed and not self.known.exact(typed)

    def _completion(self, typed: str) -> str | None:
        """The one known name that a new one is the beginning of."""
        begun = self.known.beginning(typed) if self._is_new(typed) else []
        return begun[0] if len(begun) == 1 else None

    def _completed(self, typed: str, *, may_be_new: bool = True) -> str:
        """What to type for a name, after asking whether it is short for another."""
        if not (full := self._completion(typed)):
            return typed
        choices = {full: term(full)}
        if may_be_new:
            choices[f'"{typed}"'] = tr("New: {name}", name=typed)
        why = tr("By {name}, did you mean {full}?", name=quote(typed), full=term(full))
        return questions.ask(self.request, why, choices)

    def _as_meant(self, sheet: Sheet, labels: Sequence[str]) -> list[str]:
        """Ask about the labels that only begin a known name: about all at once, if several do."""
        stems = [sheet.stem(label) for label in labels]
        short = {
            stem: full
            for stem, _ in stems
            if not sheet.synonym(stem) and (full := self._completion(stem))
        }
        if len(short) < 2 or not self._all_are_short(short):
            short = {stem: self._completed(stem) for stem in short}
        return [short.get(stem, stem) + suffix for stem, suffix in stems]

    def _all_are_short(self, short: Mapping[str, str]) -> bool:
        why = tr(
            "By {name}, did you mean {full}?",
            name=listing([quote(stem) for stem in short], most=len(short)),
            full=listing([term(full) for full in short.values()], most=len(short)),
        )
        choices = {"all": tr("Yes, all of them"), "each": tr("Ask about each")}
        return questions.ask(self.request, why, choices) == "all"

    def _entries(self, run: str) -> list[str]:
        """Part `Strength 7 Nerve 6`, but not `Level 1 slots 3/4`."""
        first, *pieces = _AFTER_A_VALUE.split(run)
        entries = [first]
        for piece in pieces:
            if self._is_one_name(entries[-1], piece):
                entries[-1] += f" {piece}"
            else:
                entries.append(piece)
        return entries

    def _is_one_name(self, head: str, rest: str) -> bool:
        """Whether the number that ends `head` is within a name, which goes on in `rest`."""
        found = _LABEL.match(rest.removesuffix(" none"))
        tail = found[0].rstrip(" -") if found else ""
        joined = f"{head} {tail}"
        if self.known.exact(joined):
            return True
        if not re.fullmatch(r"[^\d:=+−–]*[^\W\d] \d+", head) or self.known.exact(tail):
            return False
        numbered = _NUMBERED.fullmatch(head)
        goes_on = head[0].isupper() and tail[0].islower()
        if numbered and goes_on:
            return True
        if not (numbered or goes_on):
            return False
        why = tr("Is {name} one name? If not, put a comma between two.", name=quote(joined))
        choices = {"one": tr("It is one name"), "two": f"{head}, {rest}"}
        return questions.ask(self.request, why, choices) == "one"
