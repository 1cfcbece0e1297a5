"""The Fate Roll: what became of a Lost ship. The game names the fates but gives no table."""

import re
from dataclasses import dataclass
from itertools import groupby

from rules.dice import Dice, Label
from rules.errors import Refusal
from rules.language import marked, marked_term, term, tr
from rules.seas.crossing import D10

LONGEST_FATE = 100
_ROW = re.compile(r"(\d{1,2})(?: ?[-–] ?(\d{1,2}))?:? (.+)")


@dataclass(frozen=True, slots=True)
class Fates:
    """A fate for each face from 1 to 9, and then for 0."""

    by_face: tuple[str, ...] = (
        *(marked_term("a pirates' prize"),) * 3,
        marked_term("in the mermen's hands"),
        *(marked_term("a wreck, with castaways ashore"),) * 3,
        *(marked_term("sunk with all hands"),) * 3,
    )

    @classmethod
    def parse(cls, typed: str) -> "Fates":
        """Read rows such as `1-3 a pirates' prize`, with semicolons between them."""
        rows = [_ROW.fullmatch(" ".join(row.split())) for row in typed.split(";") if row.strip()]
        found = sorted(
            (face, row[3])
            for row in rows
            if row and len(row[3]) <= LONGEST_FATE
            for face in range(int(row[1]) or 10, (int(row[2] or row[1]) or 10) + 1)
        )
        if not all(rows) or [face for face, _ in found] != list(range(1, 11)):
            raise Refusal(
                tr(
                    "Give each face from 1 to 9, and 0, one fate of up to {most} characters, "
                    "with semicolons between the rows. The usual table is {usual}",
                    most=LONGEST_FATE,
                    usual=cls().worded(),
                )
            )
        return cls(tuple(fate for _, fate in found))

    def __str__(self) -> str:
        rows = []
        for fate, run in groupby(range(1, 11), key=lambda face: self.by_face[face - 1]):
            faces = [str(face % 10) for face in run]
            rows.append(f"{'-'.join(dict.fromkeys((faces[0], faces[-1])))} {fate}")
        return "; ".join(rows)

    def worded(self) -> str:
        """The table in the language that is spoken."""
        return str(Fates(tuple(map(term, self.by_face))))

    def roll(self, dice: Dice, ship: str) -> tuple[int, str]:
        """The face, and the fate."""
        face = dice.roll(D10, ship, Label(marked("Fate Roll"), "Fate Roll"))
        return face, self.by_face[face - 1]
