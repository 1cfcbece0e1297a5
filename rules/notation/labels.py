"""What a label may be, without a `#` before it: words that nobody could mean as notation.

No list of other bots' modifiers is ever complete, so this goes by shape. A label is made of words,
ordinals, distances, and numbers that follow an ordinary word. It has no sign, no digit glued to a
letter, no word of the notation or slip for one, and does not begin with a cryptic abbreviation.
"""

import re
import unicodedata
from collections.abc import Iterator

from rules.language import spoken
from rules.names import fold
from rules.notation.vocabulary import (
    BY_A_NUMBER,
    BY_THEMSELVES,
    EVERYDAY,
    FILLERS,
    LINKS,
    NOTATION,
    NUMBERS,
    SIGNS,
    sifting_in_english,
)

WORD = re.compile(r"[^\W_]+(?:(?:['’]|(?<=[^\W\d])-(?=[^\W\d]))[^\W_]+)*")
_ORDINAL = re.compile(r"(?i)\d+(st|nd|rd|th|er|re|[eè]re|e|i?[eèé]me|nde)")
# Notes, and Discord's mentions, emoji, times and links.
_TEXT = re.compile(r"\[.*?\]|<(?:[@#]|a?:|t:)[^\s<>]*>|https?://\S+")
_EMPHASIS = re.compile(r"(\*{1,3}|~~|\|\|)([^\W\d].*?)\1")
# A number that begins a label or is glued to a word is doubtful, unless it is a distance.
_DISTANCE = re.compile(
    r"(?i)(^\(?\d+([.,/]\d+)?[ -]?|\b\d+([.,/]\d+)?-?)"
    r"((ft|feet|foot|yds?|yards?|m|meters?|m[eè]tres?|squares?|hex(es)?|pieds?|cases?)\b"
    r"(?! ?\d)|['’](?!\w))"
)
_OTHER_BOTS = {"r": "ro", "ir": "rr", "ie": "e"}


def doubt(label: str) -> int | None:
    """Where a label begins to look like notation, if it does."""
    text = masked(label)
    return min((*_signs(text), *_notation(list(WORD.finditer(text)))), default=None)


def masked(label: str) -> str:
    """A label with spaces in the place of all that can only be text."""
    text = _TEXT.sub(lambda found: " " * len(found[0]), label)
    text = _DISTANCE.sub(lambda found: " " * len(found[0]), text)
    return _EMPHASIS.sub(lambda found: found[2].center(len(found[0])), text)


def as_notation(words: str) -> str:
    """Doubtful words in our own notation, as far as we have any: `moins 3` as `- 3`."""
    text = re.sub(r"(?i)\b(x|dc|dd|tn|ac|vs)(?=\d)", r"\1 ", sifting_in_english(words))
    text = re.sub(r"(?i)\b(adv|dis)1\b", r"\1", text)
    text = re.sub(r"\b(r|ir|ie)(?=\d)", lambda found: _OTHER_BOTS[found[0]], text)
    text = re.sub(r"(?i)\b(divided|multiplied|divisé|multiplié) (by|par)\b", r"\1", text)
    text = WORD.sub(lambda found: _meaning(found[0], text[found.end() :]) or found[0], text)
    return re.sub(r">= (?=[<>])", "", text)


def is_slip(typed: str, word: str) -> bool:
    """Whether a slip of the finger would turn a word into what was typed. Both are folded."""
    from rapidfuzz.distance import OSA

    return OSA.distance(typed, word) <= (1 if len(word) < 8 else 2)


def _signs(text: str) -> Iterator[int]:
    between = WORD.sub(lambda found: " " * len(found[0]), text)
    for place, character in enumerate(between):
        if character == " ":
            continue
        plain = unicodedata.normalize("NFKC", character).translate(SIGNS)
        if plain == "!":
            is_sign = not _exclaims(text[:place])
        else:
            is_sign = plain in "-*/\\%^|~{}" or unicodedata.category(character) == "Sm"
        if is_sign:
            yield place


def _exclaims(before: str) -> bool:
    """Whether a `!` ends a word, and so cannot explode the dice. French puts a space first."""
    return before.rstrip("!? " if spoken().code == "fr" else "!?")[-1:].isalpha()


def _notation(found: list[re.Match[str]]) -> Iterator[int]:
    words = [fold(word[0]) for word in found]
    if not words:
        return
    says_nothing_else = set(words) <= {*BY_THEMSELVES, *FILLERS} and not set(words) <= FILLERS
    one_letter = len(words) == 1 and re.fullmatch("[a-z]", words[0])
    if words[0].isdecimal() or _is_cryptic(found[0][0]) or says_nothing_else or one_letter:
        yield found[0].start()
    yield from (match.start() for match in found if _is_notation(match[0]))
    for place, word in enumerate(words[1:], start=1):
        if word.isdecimal() or word in NUMBERS:
            before, after = found[place - 1], words[place + 1 :]
            ranked = bool(after) and BY_A_NUMBER.get(after[0]) in {"highest", "lowest"}
            unexplained = not after and words[place - 1] in LINKS
            if ranked or unexplained or _takes_a_number(before[0]):
                yield before.start()


def _is_notation(typed: str) -> bool:
    word = fold(typed)
    if re.search(r"\d", word):
        return not (word.isdecimal() or _ORDINAL.fullmatch(typed))
    parts = {word.replace("-", ""), *re.split(r"['’-]", word)}
    return bool(parts & NOTATION.keys() or _edge_meant(word))


def _is_cryptic(typed: str) -> bool:
    """Whether it has the shape of a modifier, such as `ie` or `hsn`. Capitals abbreviate a stat."""
    word = fold(typed)
    unsayable = len(word) <= 2 or not re.search("[aeiouy]", word)
    return bool(re.fullmatch("[a-z]{1,4}", typed)) and unsayable and word not in EVERYDAY


def _takes_a_number(typed: str) -> bool:
    word = fold(typed)
    abbreviated = re.fullmatch("[a-z]{1,2}|[A-Z]{1,4}", typed)
    return word in BY_A_NUMBER or (word not in EVERYDAY and bool(abbreviated or _slip_for(word)))


def _slip_for(word: str) -> str:
    """The notation for the word that this could be a slip for."""
    near = (known for known in NOTATION if len(known) > 3 and known[0] == word[:1])
    return next((NOTATION[known] for known in near if is_slip(word, known)), "")


def _edge_meant(word: str) -> str:
    """`adv` or `dis`, for a slip for one, or a beginning of one that is no word."""
    if re.fullmatch(".?dvantage|avd|a?adv[sv]?", word):
        return "adv"
    if word[:1] not in {"a", "d"}:
        return ""
    for edge, full in (("adv", "advantage"), ("dis", "disadvantage"), ("dis", "desavantage")):
        if len(word) > len(edge) and full.startswith(word):
            return edge
    if word in {"dsi", "diss", "dadv", "dav"}:
        return "dis"
    meant = _slip_for(word) if len(word) > 5 else ""
    return meant if meant in {"adv", "dis"} else ""


def _meaning(typed: str, following: str) -> str:
    word, ahead = fold(typed), following.split()[:1]
    if word in {"highest", "lowest", "the"} or not word.isalpha():
        return ""
    sure = NOTATION.get(word) or _edge_meant(word) or NUMBERS.get(word)
    if sure or not ahead:
        return sure or BY_THEMSELVES.get(word) or _slip_for(word)
    return BY_A_NUMBER.get(word) or _slip_for(word)
