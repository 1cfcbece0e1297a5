"""A voyage, told before and after the dice."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.cards import signs
from bot.cards.phrases import dots, estimated, percent
from bot.model.purse import MOST_COUNTERS
from bot.model.report import Line, Report, Tone
from rules.errors import listing
from rules.language import marked, tr, tr_n
from rules.seas.cargo import Holds, comes_in, expected_loss, tally
from rules.seas.crossing import Alone, Case, Crossing, Fleet, Rulings, Zone
from rules.seas.odds import VoyageOdds
from rules.seas.voyage import End, Passage, Voyage

_CASES = {
    Case.CALM: marked("all get through"),
    Case.SCATTERED: marked("Case 1, scattered"),
    Case.TURNED_BACK: marked("Case 2, the fleet turns back"),
}


class Course(NamedTuple):
    """Which fleet, from where and to where.

    Attributes:
        officers: Their names by ship, with the Admiral's under an empty name.
        day: When it sails, if the route has days.
    """

    fleet: str
    origin: str
    destination: str
    officers: Mapping[str, str]
    holds: Holds
    day: int | None


def way(route: Sequence[Zone]) -> str:
    """A route, with each zone's Peril."""
    return " → ".join(f"{zone.name} ({zone.rating})" for zone in route)


def length(route: Sequence[Zone]) -> str:
    """How long a route is."""
    days = sum(zone.days for zone in route)
    return dots(
        days and tr_n("{n} day", "{n} days", days), tr_n("{n} zone", "{n} zones", len(route))
    )


def chances(odds: VoyageOdds, *, calm: bool = False) -> Iterator[Line]:
    """The odds of a voyage: its losses first, and if asked for, its being calm."""
    yield Line(
        text=tr("{ships} ships Lost, on average", ships=average(odds.lost.mean)), sign=signs.LOST
    )
    if calm:
        yield Line(text=_calm(odds), sign=signs.bar(odds.calm))
    back = tr("{chance} to turn back", chance=percent(odds.turns_back))
    yield Line(text=back, sign=signs.bar(odds.turns_back))


def cargo_odds(
    holds: Holds, fleet: Fleet, route: Sequence[Zone], rulings: Rulings
) -> Iterator[Line]:
    """How much of each kind of cargo there is, and how much is lost on average."""
    aboard: Counter[str] = Counter()
    for hold in holds.values():
        aboard.update(hold)
    if not aboard:
        return
    if len(route) > 1:
        text = marked("{amount:,} aboard, about {lost} lost on average")
    else:
        text = marked("{amount:,} aboard, {lost} lost on average")
    for kind, lost in expected_loss(fleet, route, rulings, holds).items():
        yield Line(kind, tr(text, amount=aboard[kind], lost=average(lost)), sign=signs.CARGO)


def cargo(amounts: Mapping[str, int]) -> str:
    """`Grain 30 and Rum 4`."""
    return listing(
        [
            tr("{kind} {amount:,}", kind=kind, amount=amount)
            for kind, amount in amounts.items()
            if amount
        ],
        most=MOST_COUNTERS,
    )


def average(mean: float) -> str:
    """A mean, with the decimals that tell."""
    return tr("{number:.2f}", number=mean) if mean < 10 else tr("{number:,.1f}", number=mean)


def preview(
    course: Course, fleet: Fleet, route: Sequence[Zone], odds: VoyageOdds, loss: Sequence[Line]
) -> Report:
    """The open card."""
    told = tr_n(
        "{n} ship from {origin} to {destination}",
        "{n} ships from {origin} to {destination}",
        len(fleet.ships),
        origin=course.origin,
        destination=course.destination,
    )
    lines = [*chances(odds), *loss, Line(course.fleet, told, way(route), gap=True, sign=signs.SHIP)]
    if course.day is not None:
        due = course.day + sum(zone.days for zone in route)
        lines.append(
            Line(text=tr("Sails on day {day}, and is due on day {due}", day=course.day, due=due))
        )
    spared = odds.none_lost is not None and tr(
        "{chance} that none is Lost", chance=percent(odds.none_lost)
    )
    full = [
        Line(small=dots(spared, estimated(odds.lost, average(max(odds.lost.margin, 0.01))))),
        Line(small=tr("Admiral's skill {skill}", skill=fleet.admiral), of=course.officers[""]),
    ]
    full += (
        Line(
            ship.name,
            small=tr("skill {skill}", skill=ship.skill),
            gap=place == 0,
            of=course.officers[ship.name],
        )
        for place, ship in enumerate(fleet.ships)
    )
    return Report(headline=_calm(odds), lines=tuple(lines), details=(*lines, *full))


def result(course: Course, voyage: Voyage) -> Report:
    """The losses first, and then the rest of the ships. The dice are under Details."""
    ends = {end: [passage for passage in voyage.passages if passage.end is end] for end in End}
    *lines, last = _ends(course, voyage, ends)
    lines += [*_cargo(tally(voyage, course.holds)), last]
    full = [
        Line(text=f"{_ship(passage)}: {_end(passage)}", gap=place == 0)
        for place, passage in enumerate(voyage.passages)
    ]
    for crossing in voyage.crossings:
        full += [_crossing(crossing), *(_alone(alone, course) for alone in crossing.alone)]
    return Report(
        headline=_verdict(voyage, len(ends[End.LOST])),
        lines=tuple(lines),
        details=(*lines, *full),
        tone=Tone.BAD if ends[End.LOST] or voyage.turned_back else Tone.GOOD,
    )


def _calm(odds: VoyageOdds) -> str:
    return tr("{chance} for a calm voyage", chance=percent(odds.calm))


def _verdict(voyage: Voyage, lost: int) -> str:
    ships = len(voyage.passages)
    if lost == ships:
        return tr("The fleet is Lost")
    if voyage.turned_back and lost:
        return tr_n("Turned back, with {n} ship Lost", "Turned back, with {n} ships Lost", lost)
    if voyage.turned_back:
        return tr("The fleet turns back")
    if not lost:
        return tr_n("The ship arrives", "All {n} ships arrive", ships)
    return tr_n("{n} of {all} ships arrives", "{n} of {all} ships arrive", ships - lost, all=ships)


def _ends(course: Course, voyage: Voyage, ends: Mapping[End, Sequence[Passage]]) -> Iterator[Line]:
    def line(sign: str, lead: str, end: End, small: str = "") -> Iterator[Line]:
        if ends[end]:
            names = ""
            if end in {End.LOST, End.LATE}:
                names = listing([_ship(passage) for passage in ends[end]], most=6)
            if course.day is not None and end is not End.LOST:
                days = {comes_in(voyage, passage, course.day) for passage in ends[end]}
                text = marked("by day {day}") if len(days) > 1 else marked("on day {day}")
                names = dots(names, tr(text, day=max(days)))
            yield Line(lead, names, small, sign=signs.row(sign, len(ends[end])))

    lost, late, back = (len(ends[end]) for end in (End.LOST, End.LATE, End.TURNED_BACK))
    where = listing(
        list(dict.fromkeys(passage.lost_in.name for passage in ends[End.LOST] if passage.lost_in)),
        most=3,
    )
    yield from line(
        signs.LOST,
        tr_n("{n} Lost:", "{n} Lost:", lost),
        End.LOST,
        tr("last seen in {zones}", zones=where),
    )
    yield from line(signs.LATE, tr_n("{n} late:", "{n} late:", late), End.LATE)
    home = tr_n("{n} back at {port}", "{n} back at {port}", back, port=course.origin)
    yield from line(
        signs.BACK,
        home,
        End.TURNED_BACK,
        tr("turned back in {zone}", zone=voyage.crossings[-1].zone.name),
    )
    yield from line(
        signs.SHIP, tr_n("{n} on time", "{n} on time", len(ends[End.ARRIVED])), End.ARRIVED
    )
    told = tr(
        "{fleet}, from {origin} to {destination}",
        fleet=course.fleet,
        origin=course.origin,
        destination=course.destination,
    )
    yield Line(small=told)


def _cargo(amounts: Mapping[End, Mapping[str, int]]) -> Iterator[Line]:
    texts = {
        End.LOST: marked("Lost: {cargo}"),
        End.TURNED_BACK: marked("Turned back: {cargo}"),
        End.ARRIVED: marked("Arrived: {cargo}"),
    }
    for end, text in texts.items():
        if told := cargo(amounts[end]):
            yield Line(text=tr(text, cargo=told), sign=signs.CARGO)


def _end(passage: Passage) -> str:
    if passage.lost_in:
        return tr("Lost in {zone}", zone=passage.lost_in.name)
    return {End.ARRIVED: tr("on time"), End.LATE: tr("late")}.get(passage.end, tr("turned back"))


def _ship(passage: Passage) -> str:
    name = passage.ship.name
    return f"{name} ({tr_n('{n} day', '{n} days', passage.delay)})" if passage.delay else name


def _faces(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces))


def _successes(number: int) -> str:
    return tr_n("{n} Success", "{n} Successes", number)


def _crossing(crossing: Crossing) -> Line:
    dice = dots(
        tr("Base {faces}", faces=_faces(crossing.base.faces)),
        tr("Fate {faces}", faces=crossing.fate),
        crossing.peril and tr("Peril {rating}", rating=_faces(crossing.peril)),
    )
    zeroes = tr_n("{n} Zero", "{n} Zeroes", crossing.zeroes)
    small = f"{dice} → {_successes(crossing.base.successes)}, {zeroes}"
    if pool := crossing.regrouping:
        thrown = len(pool.faces)
        then = tr_n(
            "Then {dice}: {successes}, {n} ship left alone",
            "Then {dice}: {successes}, {n} ships left alone",
            len(crossing.alone),
            dice=_faces(pool.faces) if thrown <= 12 else tr_n("{n} die", "{n} dice", thrown),
            successes=_successes(pool.successes),
        )
        small += f". {then}"
    return Line(crossing.zone.name, tr(_CASES[crossing.case]), small, gap=True)


def _alone(alone: Alone, course: Course) -> Line:
    end = tr("Lost") if alone.delay is None else tr_n("{n} day late", "{n} days late", alone.delay)
    return Line(
        text=tr(
            "{ship} rolls {faces}: {end}",
            ship=alone.ship.name,
            faces=_faces(alone.pool.faces),
            end=end,
        ),
        small=tr("against {skill}", skill=alone.pool.skill),
        of=course.officers[alone.ship.name],
    )
