"""A voyage, told before and after the dice."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.cards.phrases import count, dots, estimated, percent
from bot.model.report import Line, Report, Tone
from rules.errors import listing
from rules.seas.crossing import Alone, Case, Crossing, Fleet, Zone
from rules.seas.odds import VoyageOdds
from rules.seas.voyage import End, Passage, Voyage

_CASES = {
    Case.CALM: "all get through",
    Case.SCATTERED: "Case 1, scattered",
    Case.TURNED_BACK: "Case 2, the fleet turns back",
}


class Course(NamedTuple):
    """Which fleet, from where and to where. `officers` are by ship, with the Admiral under ""."""

    fleet: str
    origin: str
    destination: str
    officers: Mapping[str, str]


def way(route: Sequence[Zone]) -> str:
    """A route, with each zone's Peril."""
    return " → ".join(f"{zone.name} ({zone.rating})" for zone in route)


def chances(odds: VoyageOdds) -> Iterator[Line]:
    """The odds of a voyage, apart from its being calm."""
    yield Line(text=f"{percent(odds.turns_back)} to turn back")
    places = 2 if odds.lost.mean < 10 else 1
    margin = f"{max(odds.lost.margin, 10**-places):.{places}f}"
    spared = "" if odds.none_lost is None else f"{percent(odds.none_lost)} that none is Lost"
    lost = f"{odds.lost.mean:.{places}f} ships Lost, on average"
    yield Line(text=lost, small=estimated(odds.lost, margin) or spared)


def preview(course: Course, fleet: Fleet, route: Sequence[Zone], odds: VoyageOdds) -> Report:
    """The open card."""
    about = f"{count(len(fleet.ships), 'ship')} from {course.origin} to {course.destination}"
    admiral = f"Admiral's skill {fleet.admiral}"
    lines = (
        *chances(odds),
        Line(course.fleet, about, admiral, gap=True, of=course.officers[""]),
        Line(text=way(route)),
    )
    ships = (
        Line(ship.name, small=f"skill {ship.skill}", gap=not n, of=course.officers[ship.name])
        for n, ship in enumerate(fleet.ships)
    )
    return Report(
        headline=f"{percent(odds.calm)} for a calm voyage", lines=lines, details=(*lines, *ships)
    )


def result(course: Course, voyage: Voyage) -> Report:
    """The count first, then the ships that it concerns, then each zone's dice."""
    ends = Counter(passage.end for passage in voyage.passages)
    reached = (
        f"is back at {course.origin}" if voyage.turned_back else f"reaches {course.destination}"
    )
    top = [Line(course.fleet, "is Lost" if ends[End.LOST] == len(voyage.passages) else reached)]
    groups: dict[str, list[str]] = {}
    for end in (End.LOST, End.LATE, End.TURNED_BACK):
        for passage in (each for each in voyage.passages if each.end is end):
            groups.setdefault(_end(passage), []).append(_ship(passage))
    named = [Line(f"{end}:", listing(ships, most=6)) for end, ships in groups.items()]
    zones = [line for crossing in voyage.crossings for line in _crossing(crossing)]
    full = [
        line
        for each in voyage.crossings
        for line in (*_crossing(each), *(_alone(it, course) for it in each.alone))
    ]
    return Report(
        headline=", ".join(f"{ends[end]} {end}" for end in End),
        lines=(*top, *named[:6], *zones),
        details=(*top, *(Line(text=f"{_ship(it)}: {_end(it)}") for it in voyage.passages), *full),
        tone=Tone.BAD if ends[End.LOST] or voyage.turned_back else Tone.GOOD,
    )


def _end(passage: Passage) -> str:
    return f"Lost in {passage.lost_in.name}" if passage.lost_in else passage.end.capitalize()


def _ship(passage: Passage) -> str:
    name = passage.ship.name
    return f"{name} ({count(passage.delay, 'day')})" if passage.delay else name


def _faces(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces))


def _successes(number: int) -> str:
    return count(number, "Success", "es")


def _crossing(crossing: Crossing) -> Iterator[Line]:
    peril = crossing.peril and f"Peril {_faces(crossing.peril)}"
    dice = dots(f"Base {_faces(crossing.base.faces)}", f"Fate {crossing.fate}", peril)
    zeroes = count(crossing.zeroes, "Zero", "es")
    small = f"{dice} → {_successes(crossing.base.successes)}, {zeroes}"
    if pool := crossing.regrouping:
        rolled = _faces(pool.faces) if len(pool.faces) <= 12 else f"{len(pool.faces)} dice"
        left = count(len(crossing.alone), "ship")
        small += f". Then {rolled}: {_successes(pool.successes)}, {left} left alone"
    yield Line(crossing.zone.name, _CASES[crossing.case], small, gap=True)


def _alone(alone: Alone, course: Course) -> Line:
    end = "Lost" if alone.delay is None else f"{count(alone.delay, 'day')} late"
    return Line(
        text=f"{alone.ship.name} rolls {_faces(alone.pool.faces)}: {end}",
        small=f"against {alone.pool.skill}",
        of=course.officers[alone.ship.name],
    )
