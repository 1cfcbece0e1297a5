"""How a campaign is spoken to, and the languages that there are catalogues of."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from rules.language import ENGLISH, Language, speaking

LOCALES = Path(__file__).parents[1] / "locales"
MARKS = "number"
"""The gettext context of a language's decimal point, and of its mark for thousands."""


@dataclass(frozen=True, slots=True)
class Voice:
    """A language's code, and whether words stand in for every sign and bar."""

    language: str = ENGLISH.code
    plain: bool = False

    def spoken(self) -> AbstractContextManager[None]:
        """Word everything in its language, within a `with` block."""
        return speaking(language(self.language))


@cache
def codes() -> tuple[str, ...]:
    """English, and then each language that has a compiled catalogue."""
    return ENGLISH.code, *sorted(path.stem for path in LOCALES.glob("*.mo"))


def code_of(locale: str) -> str:
    """Our language for one of Discord's locales, such as `fr` or `pt-BR`. Failing that, English."""
    near = locale.replace("-", "_"), locale.partition("-")[0]
    return next((code for code in near if code in codes()), ENGLISH.code)


@cache
def language(code: str) -> Language:
    """A language, read when it is first spoken. One whose catalogue is gone is English."""
    if code not in codes()[1:]:
        return ENGLISH
    with (LOCALES / f"{code}.mo").open("rb") as file:
        catalogue = GNUTranslations(file)
    return Language(code, catalogue, catalogue.pgettext(MARKS, "."), catalogue.pgettext(MARKS, ","))
