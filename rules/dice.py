"""Where faces come from: a random generator, a real table, or an earlier try at the same action."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, Self, TypeVar

from rules.errors import Refusal, quote
from rules.language import marked, tr, tr_n
from rules.names import spelling

_Item = TypeVar("_Item")

_ZERO_FOR_THE_TOP = frozenset({10, 100})
"""The dice whose top face is printed as 0 or 00."""

Key = tuple[str | int, ...]
"""What tells a roller or a roll from all others: constants, and the ids of those concerned."""


class Label(str):
    """The words for who rolls or what for, with the key by which their dice are kept.

    The words may be changed or translated. A key is stored with its dice, so it never changes.
    """

    key: Key

    def __new__(cls, text: str, *key: str | int) -> Self:
        """Make a label. Any part of its key that is itself a label stands for its own key."""
        label = super().__new__(cls, text)
        label.key = tuple(part for given in key for part in key_of(given))
        return label


def key_of(label: str | int) -> Key:
    """A label's key. Anything else is its own."""
    return label.key if isinstance(label, Label) else (label,)


def worded(label: str) -> str:
    """A label in the language that is spoken, if it is one of the constant ones."""
    constant = isinstance(label, Label) and label.key == (str(label),)
    return tr(label) if constant else label


THE_GROUP = Label(marked("the group"), "the group")
PLAIN_ROLL = Label(marked("roll"), "roll")


@dataclass(frozen=True, slots=True)
class Die:
    """A die with `sides` faces, numbered upwards from `lowest`."""

    sides: int
    lowest: int = 1

    @property
    def faces(self) -> range:
        return range(self.lowest, self.lowest + self.sides)


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice as they fell: who rolled them, and for what."""

    who: str
    what: str
    sides: int
    faces: tuple[int, ...]

    @property
    def key(self) -> Key:
        return (*key_of(self.who), *key_of(self.what))


@dataclass(frozen=True, slots=True)
class Lot:
    """The names that a lot fell on."""

    what: str
    drawn: tuple[str, ...]


class Chance(Protocol):
    """A source of randomness, such as `random.SystemRandom()`."""

    def choices(self, population: Sequence[_Item], *, k: int) -> list[_Item]: ...

    def random(self) -> float: ...

    def sample(self, population: Sequence[_Item], k: int) -> list[_Item]: ...


class Dice(ABC):
    """Rolls the dice of one action, and keeps them in `rolls` and `lots`, in order."""

    def __init__(self) -> None:
        self.rolls: list[Roll] = []
        self.lots: list[Lot] = []

    def roll(self, die: Die, who: str, what: str) -> int:
        """Roll one die. `who` and `what` complete the phrase "Ann's task roll"."""
        return self.pool(die, 1, who, what)[0]

    def pool(self, die: Die, count: int, who: str, what: str) -> tuple[int, ...]:
        """Roll `count` dice together."""
        faces = tuple(self._faces(die, count, who, what))
        if faces:
            self.rolls.append(Roll(who, what, die.sides, faces))
        return faces

    def draw(self, names: Sequence[str], count: int, what: str) -> tuple[str, ...]:
        """Draw `count` names by lot. Dice that cannot draw lots take the last ones."""
        self.lots.append(Lot(what, tuple(self._drawn(names, count, what))))
        return self.lots[-1].drawn

    def finish(self) -> tuple[Roll, ...]:
        """Every roll, once the action has made its last."""
        return tuple(self.rolls)

    @abstractmethod
    def _faces(self, die: Die, count: int, who: str, what: str) -> Sequence[int]: ...

    def _drawn(self, names: Sequence[str], count: int, what: str) -> Sequence[str]:
        return names[len(names) - count :]


class RandomDice(Dice):
    """Fair dice."""

    def __init__(self, chance: Chance) -> None:
        super().__init__()
        self._chance = chance

    def _faces(self, die: Die, count: int, who: str, what: str) -> Sequence[int]:
        return self._chance.choices(die.faces, k=count)

    def _drawn(self, names: Sequence[str], count: int, what: str) -> Sequence[str]:
        return self._chance.sample(names, count)


class KeptDice(RandomDice):
    """Everyone keeps what they rolled before, and only what is newly needed is rolled.

    Args:
        chance: What rolls the new dice.
        rolls: The earlier dice.
        lots: The earlier lots.

    Attributes:
        fresh: How many new dice it has rolled.
    """

    def __init__(self, chance: Chance, rolls: Iterable[Roll], lots: Iterable[Lot] = ()) -> None:
        super().__init__(chance)
        self.fresh = 0
        self._kept: dict[tuple[Key, int], deque[int]] = defaultdict(deque)
        for roll in rolls:
            self._kept[roll.key, roll.sides].extend(roll.faces)
        self._kept_lots = {key_of(lot.what): lot.drawn for lot in lots}

    def _faces(self, die: Die, count: int, who: str, what: str) -> Sequence[int]:
        left = self._kept[(*key_of(who), *key_of(what)), die.sides]
        kept = [left.popleft() for _ in range(min(count, len(left)))]
        self.fresh += count - len(kept)
        return [*kept, *super()._faces(die, count - len(kept), who, what)]

    def _drawn(self, names: Sequence[str], count: int, what: str) -> Sequence[str]:
        spelt = {spelling(name): name for name in names}
        before = map(spelling, self._kept_lots.get(key_of(what), ()))
        kept = [spelt[name] for name in before if name in spelt][:count]
        rest = [name for name in names if name not in kept]
        return [*kept, *super()._drawn(rest, count - len(kept), what)]


class Unrolled(Exception):
    """So many more of some die are needed than have been rolled."""

    def __init__(self, die: Die, count: int) -> None:
        super().__init__(die, count)
        self.die, self.count = die, count


class GivenDice(Dice):
    """Faces that are taken on trust, in order. When they run out: `Unrolled`."""

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._left = faces

    def _faces(self, die: Die, count: int, who: str, what: str) -> Sequence[int]:
        if count > len(self._left):
            raise Unrolled(die, count - len(self._left))
        faces, self._left = self._left[:count], self._left[count:]
        return faces


class StandingDice(Dice):
    """Dice that some members have rolled for themselves, ahead of the rest. They stand by key.

    Args:
        rolls: What they rolled.
        rest: What rolls any others that are needed, and keeps them all. Without it: `Unrolled`.
    """

    def __init__(self, rolls: Iterable[Roll], rest: Dice | None = None) -> None:
        super().__init__()
        self._rest = rest
        if rest:
            self.rolls, self.lots = rest.rolls, rest.lots
        self._kept: dict[tuple[Key, int], deque[int]] = defaultdict(deque)
        for roll in rolls:
            self._kept[roll.key, roll.sides].extend(roll.faces)

    def _faces(self, die: Die, count: int, who: str, what: str) -> Sequence[int]:
        left = self._kept[(*key_of(who), *key_of(what)), die.sides]
        kept = [left.popleft() for _ in range(min(count, len(left)))]
        if len(kept) == count:
            return kept
        if not self._rest:
            raise Unrolled(die, count - len(kept))
        return [*kept, *self._rest._faces(die, count - len(kept), who, what)]

    def _drawn(self, names: Sequence[str], count: int, what: str) -> Sequence[str]:
        if not self._rest:
            raise Unrolled(Die(len(names)), count)
        return self._rest._drawn(names, count, what)


class TypedDice(Dice):
    """Faces that were rolled at a real table, in the rules' dice order.

    A d10's 0 is its 10, and a d100's 00 its 100.
    """

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self._typed = tuple(faces)
        self._used = 0

    def _faces(self, die: Die, count: int, who: str, what: str) -> Sequence[int]:
        faces = self._typed[self._used : self._used + count]
        if die.sides in _ZERO_FOR_THE_TOP and 0 not in die.faces:
            faces = tuple(face or die.sides for face in faces)
        roll = {"who": worded(who), "what": worded(what)}
        for place, face in enumerate(faces, start=self._used + 1):
            if face not in die.faces:
                why = tr(
                    "Die {place}, {who}'s {what}, cannot be {face}.", place=place, face=face, **roll
                )
                how = tr("Type a face from {low} to {high}.", low=die.faces[0], high=die.faces[-1])
                raise Refusal(f"{why} {how}")
        if short := count - len(faces):
            why = tr_n(
                "Too few dice: I also need die {first}, a d{sides} for {who}'s {what}.",
                "Too few dice: I also need dice {first} to {last}, d{sides} for {who}'s {what}.",
                short,
                first=len(self._typed) + 1,
                last=len(self._typed) + short,
                sides=die.sides,
                **roll,
            )
            raise Refusal(f"{why} {tr('Type them again with that added.')}")
        self._used += count
        return faces

    def finish(self) -> tuple[Roll, ...]:
        if self._used < len(self._typed):
            if not self.rolls:
                raise Refusal(tr("Too many dice: this takes none. Leave them out."))
            raise Refusal(
                tr(
                    "Too many dice: you typed {typed}, and this takes {used}, the last being "
                    "{who}'s {what}. Type them again without the rest.",
                    typed=len(self._typed),
                    used=self._used,
                    who=worded(self.rolls[-1].who),
                    what=worded(self.rolls[-1].what),
                )
            )
        return super().finish()


def read_faces(typed: str) -> tuple[int, ...]:
    """Read faces such as `1 15 4`, with spaces or commas between them."""
    words = re.findall(r"[^\s,;]+", typed)
    for place, word in enumerate(words or [""], start=1):
        if not re.fullmatch(r"[-+−]?\d{1,5}", word):
            raise Refusal(
                tr(
                    "Die {place}, {word}, is not a face. Type the faces in order, like 1 15 4.",
                    place=place,
                    word=quote(word),
                )
            )
    return tuple(int(word.replace("−", "-")) for word in words)
