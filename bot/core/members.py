"""From a typed list of members to their sheets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from bot.core import lists, lookup, sheets, stand_ins, stats
from bot.core.lists import Reading
from bot.model.naming import is_list_word, means_everyone, means_me
from bot.model.party import MOST_MEMBERS, Everyone, Party, Seat
from bot.model.sheet import Sheet
from bot.model.thing import NEW
from bot.store import names, sight, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.names import Names, spelling

S = TypeVar("S", bound=Sheet)
_Listed = list[tuple[Sheet, str | None]]
"""Sheets, each with any formula of its own."""


def seats(
    request: Request, system: type[Sheet], typed: str, seated: Iterable[int] = ()
) -> tuple[Seat, ...]:
    """Read a list, bringing on its stand-ins. A count goes on from those already `seated`."""
    reader, seated = _List(request, system), set(seated)
    listed = reader.read(typed, seated)
    found = _seats(request, stand_ins.bring_on(request, [sheet for sheet, _ in listed]), listed)
    unnamed = reader.brought - reader.named - seated
    return tuple(
        seat.updated(of_everyone=len(unnamed)) if seat.sheet in unnamed else seat for seat in found
    )


def party(request: Request, name: str, typed: str) -> Party:
    """A party of those listed. It changes nobody in the scene, and a GM's stand-ins are secret."""
    reader = _List(request, Sheet, for_party=True)
    listed = reader.read(typed)
    if not (listed or reader.everyone):
        raise Refusal(tr("List at least one member, like: Ann, Bo."))
    known = [request.unit.things.get(sheet.id) for sheet, _ in listed]
    present = [
        was if isinstance(was, Sheet) and not was.gone else sheet
        for was, (sheet, _) in zip(known, listed, strict=True)
    ]
    saved = stand_ins.bring_on(request.with_secrecy(request.gm), present)
    kept = (sheet.updated(id=stored.id) for stored, (sheet, _) in zip(saved, listed, strict=True))
    members = _seats(request, saved, listed)
    return request.registry.installed(Party)(
        name=name,
        owner=request.caller.user,
        members=members,
        everyone=reader.everyone,
        stand_ins=stand_ins.kept(kept),
    )


def listed(request: Request, system: type[S], typed: str) -> list[S]:
    """Read a list for its sheets alone."""
    return [lookup.by_id(request, system, seat.sheet) for seat in seats(request, system, typed)]


def existing(
    request: Request, system: type[S], typed: str | None, *, models: bool = False
) -> list[S]:
    """Read a list without bringing anyone on. With nothing typed, the caller's own character.

    With `models`, the name of a squad also means the NPC that it was counted from.
    """
    if not typed:
        return [lookup.active(request, system, request.caller.user)]
    reader = _List(request, system, for_card=False, models=models)
    found = [sheet for sheet, _ in reader.read(typed) if not sheet.gone]
    for sheet in found:
        if sheet != request.unit.things.get(sheet.id) or not sight.knows(request, sheet):
            raise Refusal(
                tr("{name} is not in this scene. /sheet list shows who is.", name=sheet.name)
            )
    return [lookup.of_game(sheet, system) for sheet in found]


def one(request: Request, system: type[S], typed: str, option: str = "character") -> S:
    """Read a single character, who may be a stand-in. With nothing typed, the caller's own."""
    found = [sheet for sheet, _ in _List(request, system, squads=False).read(typed)]
    if len(found) > 1:
        raise Refusal(
            tr(
                "Name one character here, such as {name}, not {count}.",
                name=found[0].name,
                count=len(found),
            )
        )
    if not found:
        return lookup.active(request, system, request.caller.user, option)
    return lookup.of_game(stand_ins.bring_on(request, found)[0], system)


def within_limit(members: int) -> None:
    """Refuse too many members."""
    if members > MOST_MEMBERS:
        raise Refusal(
            tr("An action may have {most} members at most. List fewer.", most=MOST_MEMBERS)
        )


def _seats(request: Request, saved: Sequence[Sheet], listed: _Listed) -> tuple[Seat, ...]:
    own = [(sheet, formula) for sheet, (_, formula) in zip(saved, listed, strict=True)]
    typed = {(type(sheet), text) for sheet, text in own if text}
    formulas = {(game, text): str(stats.formula(request, game, text)) for game, text in typed}
    return tuple(
        Seat(sheet=sheet.id, formula=formulas.get((type(sheet), text or "")), by_gm=request.gm)
        for sheet, text in own
    )


@dataclass
class _List:
    """The reading of one list.

    Those who are named are there once, however often they are named. A count, whether typed or in
    a party, brings so many more. So the order of the entries never changes how many there are.

    Attributes:
        for_card: Leave out of `everyone` those who are down, and bring a party's stand-ins back.
        squads: A name that is both an NPC's and a squad's means the squad.
        models: It then means the NPC as well.
        for_party: Keep the word `everyone`, to be read each time that the party is used.
        everyone: That word, once it has been met.
        brought: The ids of those whom it stood for, unless it was kept.
        named: The ids of those who were listed in any other way.
    """

    request: Request
    system: type[Sheet]
    for_card: bool = True
    squads: bool = True
    models: bool = False
    for_party: bool = False
    everyone: Everyone | None = None
    brought: set[int] = field(default_factory=set)
    named: set[int] = field(default_factory=set)
    _exact: dict[str, Sheet | Party] = field(default_factory=dict)
    _meant: dict[tuple[str, str | None], _Listed | Party] = field(default_factory=dict)
    _parties: dict[int, _Listed] = field(default_factory=dict)

    def read(self, typed: str, seated: Iterable[int] = ()) -> _Listed:
        """Each sheet once, with any formula as it was typed. New stand-ins are not yet saved."""
        readings = self._readings(typed)
        taken = {spelling(sheet.name) for sheet in things.by_ids(self.request, seated).values()}
        named = self._named([reading for reading in readings if reading.count is None], taken)
        found: dict[str, tuple[Sheet, str | None]] = {}
        for reading in readings:
            if self.for_party and self._brings_everyone(reading):
                self.everyone = Everyone(place=len(found), formula=self._checked(reading.formula))
            if reading.count is not None:
                meant = self._stand_ins(reading, taken)
            elif isinstance(what := named.pop(reading, []), Party):
                meant = self._party(what, taken)
                self.named.update(what.refers())
            else:
                meant = what
                if not self._brings_everyone(reading):
                    self.named.update(sheet.id for sheet, _ in meant)
            for sheet, formula in meant:
                key = spelling(lookup.of_game(sheet, self.system).name)
                was, earlier = found.get(key, (sheet, None))
                changed = sheet.id == NEW or sheet != self.request.unit.things.get(sheet.id)
                latest = sheet if changed else was
                found[key] = (latest, reading.formula or formula or earlier)
                taken.add(key)
            within_limit(len(found))
        return list(found.values())

    def _readings(self, typed: str) -> list[Reading]:
        entries = [lists.readings(entry) for entry in lists.entries(typed)]
        within_limit(len(entries))
        wanted = {
            reading.name
            for readings in entries
            for reading in readings
            if not is_list_word(reading.name)
        }
        self._exact |= lookup.exactly(self.request, Sheet, *wanted)
        if unknown := wanted - self._exact.keys():
            self._exact |= lookup.exactly(self.request, Party, *unknown)
        return [self._likeliest(readings) for readings in entries]

    def _likeliest(self, readings: Sequence[Reading]) -> Reading:
        """The most literal reading of an entry that is someone's name, or else the last."""
        return next((reading for reading in readings if reading.name in self._exact), readings[-1])

    def _named(
        self, readings: Sequence[Reading], taken: set[str]
    ) -> dict[Reading, _Listed | Party]:
        """What each entry without a count means. The names of those whom it names are `taken`."""
        found = {}
        for reading in dict.fromkeys(readings):
            key = spelling(reading.name), reading.bracket
            if key not in self._meant:
                self._meant[key] = meant = self._meaning(reading)
                if not isinstance(meant, Party):
                    taken.update(spelling(sheet.name) for sheet, _ in meant)
            found[reading] = self._meant[key]
        return found

    def _meaning(self, reading: Reading) -> _Listed | Party:
        request, name, exact = self.request, reading.name, self._exact.get(reading.name)
        found: list[Sheet]
        if reading.bracket is not None:
            return self._stand_ins(reading, ())
        if isinstance(exact, Party):
            return exact
        if exact:
            a_squads = exact.private and self.squads and spelling(name) == spelling(exact.name)
            squad = lookup.fellows(request, name) if a_squads else []
            found = [exact, *squad] if self.models or not squad else squad
        elif lookup.MENTION.fullmatch(name) or means_me(name):
            found = [lookup.character(request, self.system, name)]
        elif means_everyone(name):
            found = self._everyone()
        elif not (found := lookup.fellows(request, name)):
            return self._inexact(name)
        return [(sheet, None) for sheet in found]

    def _everyone(self) -> list[Sheet]:
        active = [] if self.for_party else lookup.everyone(self.request, self.system)
        found = [sheet for sheet in active if not (self.for_card and sheet.out)]
        self.brought.update(sheet.id for sheet in found)
        return found

    def _brings_everyone(self, reading: Reading) -> bool:
        if reading.count is not None or reading.bracket is not None:
            return False
        exact = self._exact.get(reading.name)
        if isinstance(exact, Party):
            return bool(exact.everyone)
        return not exact and means_everyone(reading.name)

    def _checked(self, formula: str | None) -> str | None:
        return formula and str(stats.formula(self.request, Sheet, formula))

    def _stand_ins(self, reading: Reading, taken: Iterable[str]) -> _Listed:
        game, named = self.system, self._exact.get(reading.name)
        if game is Sheet and isinstance(named, Sheet):
            game = type(named)
        elif game is Sheet:
            like = lookup.fellows(self.request, reading.name)
            game = type(like[0]) if like else sheets.system_of(self.request, None)
        passed = set(taken) if self.for_card else set()
        found = stand_ins.squad(self.request, game, reading, passed, whole=self.squads)
        return [(sheet, None) for sheet in found]

    def _party(self, party: Party, taken: set[str]) -> _Listed:
        if party.id not in self._parties:
            if self.for_card:
                known = {**stand_ins.as_saved(self.request, party)}
            else:
                today = things.by_ids(self.request, party.refers())
                known = {key: thing for key, thing in today.items() if isinstance(thing, Sheet)}
            seats = [seat for seat in party.members if self._comes(known[seat.sheet])]
            found = [known[seat.sheet] for seat in seats]
            if self.for_card:
                found = stand_ins.beside(self.request, found, taken)
            listed = [(sheet, seat.formula) for sheet, seat in zip(found, seats, strict=True)]
            if party.everyone:
                place, formula = party.everyone.place, party.everyone.formula
                listed[place:place] = [(sheet, formula) for sheet in self._everyone()]
            self._parties[party.id] = listed
        return self._parties[party.id]

    def _comes(self, member: Sheet) -> bool:
        """Whether a party brings a member. A player gets no NPC whom they have not met."""
        request = self.request
        if not member.squad:
            return not member.gone and sight.knows(request, member)
        if self.for_card and not request.gm:
            return sight.has_met(request, member.id) or sight.has_met(request, member.copy_of)
        return sight.knows(request, member)

    def _inexact(self, typed: str) -> _Listed | Party:
        """Whoever's name begins so, or else the several names that were typed without commas."""
        request, system = self.request, self.system
        hint = lookup.hint(request, Sheet)
        if way := stand_ins.hint(request, system):
            hint += f" {way}"
        known = Names(tr(Sheet.FAMILY), names.candidates(request, typed, Sheet, Party), hint=hint)
        if len(parts := lists.run_together(typed)) > 1 and not known.beginning(typed):
            return self.read(", ".join(parts))
        name = known.find(typed)
        if name in names.of_family(request, Sheet, name):
            return [(lookup.find(request, Sheet, name), None)]
        return lookup.find(request, Party, name)
