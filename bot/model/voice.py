"""How a campaign is spoken to."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from rules.language import ENGLISH, speaking


@dataclass(frozen=True, slots=True)
class Voice:
    """A language's code, and whether words stand in for every sign and bar."""

    language: str = ENGLISH.code
    plain: bool = False

    def spoken(self) -> AbstractContextManager[None]:
        """Word everything in its language, within a `with` block."""
        return speaking(ENGLISH)
