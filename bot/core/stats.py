"""Reading the stats and formulas that people type."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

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

S = TypeVar("S", bound=Sheet)

# A comma, a semicolon or a new line; or just a space, after a value.
_BETWEEN = re.compile(r"[,;\n]|(?:(?<=[\s:=+−–-]\d)|(?<=[\s:=+−–-]\d\d))[ \t]+(?=[^\W\d_])")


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
    return Names(
        tr("stat"),
        [*system.STATS, *extras, *listed],
        aliases=_aliases(system, [*system.STATS, *extras, *listed], used),
        unlisted=used,
        synonyms={
            word: it for word, it in system.SYNONYMS.items() if it in (*system.STATS, *extras)
        },
        hint=tr("Put it on a sheet first, with /sheet set."),
    )


def _aliases(system: type[Sheet], stats: Iterable[str], used: Iterable[str]) -> dict[str, str]:
    """Other ways to type the stats, but for any that a sheet already has as a stat of its own."""
    taken = set(map(fold, used))
    every = {**{term(stat): stat for stat in stats}, **system.ALIASES}
    return {alias: stat for alias, stat in every.items() if fold(alias) not in taken}


def formula(request: Request, system: type[Sheet], typed: str) -> Formula:
    """Read a formula whose stats the game, or someone in the campaign, has."""
    return Formula.parse(typed, known(request, system))


class StatReader(NamedTuple):
    """Sets stats from what was typed, knowing the names that are in use."""

    known: Names
    rulings: Rulings

    @classmethod
    def of(cls, request: Request, system: type[Sheet]) -> "StatReader":
        return cls(known(request, system, system.EXTRAS), things.rulings(request))

    def read(self, sheet: S, typed: str, *, blanks: bool = False) -> S:
        """Set `Strength 7, Nerve: 6`. With `blanks`, a stat that has no value is passed over."""
        return self.set(sheet, self.pairs(sheet, typed, blanks=blanks))

    def pairs(self, sheet: Sheet, typed: str, *, blanks: bool = False) -> list[tuple[str, str]]:
        """Each stat's full name, with its value as it was typed."""
        entries = [" ".join(entry.split()) for entry in _BETWEEN.split(typed) if entry.strip()]
        if not entries and not blanks:
            raise Refusal(tr("Type stats like this: {example}.", example=tr(sheet.EXAMPLE)))
        pairs = (sheet.split(entry, self.rulings) for entry in entries)
        return [(self.stat(sheet, label), value) for label, value in pairs if value or not blanks]

    def set_each(self, sheets: Sequence[S], typed: str) -> list[S]:
        """Set the same stats on many sheets, working them out once for those that are alike."""
        pairs, done = self.pairs(sheets[0], typed), {}
        fields = set(type(sheets[0]).model_fields) - set(Thing.model_fields)
        changed = []
        for sheet in sheets:
            if (alike := sheet.model_dump_json(include=fields)) not in done:
                done[alike] = self.set(sheet, pairs)
            changed.append(sheet.updated(**{it: getattr(done[alike], it) for it in fields}))
        return changed

    def set(self, sheet: S, pairs: Iterable[tuple[str, str]]) -> S:
        """Set each stat to its value as typed. The value `none` removes it."""
        done = set()
        for stat, value in pairs:
            if fold(stat) in done:
                raise Refusal(tr("{stat} is there twice. Type it once.", stat=stat))
            done.add(fold(stat))
            if _GAUGE.fullmatch(value) and stat not in sheet.EXTRAS:
                sheet = sheet.updated(purse=sheet.purse.set_to(stat, value))
                continue
            sheet = sheet.with_stat(stat, None if fold(value) == "none" else value, self.rulings)
        return sheet

    def stat(self, sheet: Sheet, label: str) -> str:
        """The full name of the stat that a label means."""
        stem, suffix = sheet.stem(label)
        if meant := sheet.synonym(bare := unquoted(stem)):
            own = next((it for it in sheet.stats if fold(it) == fold(bare)), None)
            return own or (meant if bare == stem else proper_stat(bare))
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
