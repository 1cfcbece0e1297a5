"""From a name that was typed to the thing that it means."""

import re
from typing import TypeVar

from bot.model.naming import ME, means_me, proper_name, unquoted
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import names, sight, things
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.language import marked, tr
from rules.names import Names, fold, meant, natural, spelling

T = TypeVar("T", bound=Thing)
S = TypeVar("S", bound=Sheet)

MENTION = re.compile(r"<@!?(\d{1,18}|[1-8]\d{18})>")


def exactly(request: Request, family: type[T], *typed: str) -> dict[str, T]:
    """The things that the caller may know of and named in full, by what was typed."""
    found = things.named(request, family, [*typed, *map(unquoted, typed)])
    alike: dict[str, dict[str, T]] = {}
    for thing in found.values():
        if sight.knows(request, thing):
            alike.setdefault(fold(thing.name), {})[thing.name] = thing
    named = {}
    for entry in typed:
        # A name that has quotation marks of its own comes last, so that it wins.
        for text in (unquoted(entry), entry):
            if name := meant(text, alike.get(fold(text), ())):
                named[entry] = alike[fold(name)][name]
    return named


def find(request: Request, family: type[T], typed: str) -> T:
    """The thing whose name was typed in full, or the only one that begins so."""
    return exactly(request, family, typed).get(typed) or _begun(request, family, typed)


def named_or_only(request: Request, family: type[T], typed: str | None) -> T:
    """The thing that was named, or else the only one of its family."""
    if not typed:
        known = names.of_family(request, family)
        if not known:
            raise Refusal(
                tr(
                    "There is no {kind} in this campaign yet. {hint}",
                    kind=tr(family.FAMILY),
                    hint=tr(family.HINT),
                )
            )
        if len(known) > 1:
            raise Refusal(
                tr(
                    "Which {kind}: {names}? Give its name.",
                    kind=tr(family.FAMILY),
                    names=listing(known, "or", 25),
                )
            )
        typed = known[0]
    return find(request, family, typed)


def character(request: Request, system: type[S], typed: str | None) -> S:
    """A character by name or by their player's mention, or else the caller's active one."""
    if not typed or spelling(typed) in ME:
        return active(request, system, request.caller.user)
    sheet = exactly(request, Sheet, typed).get(typed)
    if not sheet and means_me(typed):
        return active(request, system, request.caller.user)
    if not sheet and (mention := MENTION.fullmatch(typed.strip())):
        return active(request, system, int(mention[1]))
    return of_game(sheet or _begun(request, Sheet, typed), system)


def active(request: Request, system: type[S], user: int, option: str = "") -> S:
    """The character of this game that a player used last. `option` could name one instead."""
    if sheets := things.owned(request, system, user):
        return sheets[0]
    own = user == request.caller.user
    if system is Sheet and own:
        why = marked("You have no character here.")
    elif system is Sheet:
        why = marked("A player you mentioned has no character here.")
    elif own:
        why = marked("You have no character for {game} here.")
    else:
        why = marked("A player you mentioned has no character for {game} here.")
    how = tr("Name one, or make one with /sheet create.") if own else tr("They need /sheet create.")
    if own and option:
        how = tr("Name one as {option}, or make one with /sheet create.", option=option)
    raise Refusal(f"{tr(why, game=tr(system.GAME))} {how}")


def everyone(request: Request, system: type[S]) -> list[S]:
    """Each player's active character of this game, by name."""
    latest = {sheet.owner: sheet for sheet in reversed(things.owned(request, system))}
    return sorted(latest.values(), key=lambda sheet: natural(sheet.name))


def fellows(request: Request, name: str) -> list[Sheet]:
    """The stand-ins in the scene that share this name."""
    squads: dict[str, list[Sheet]] = {}
    for sheet in things.squads(request).get(fold(name), ()):
        if sheet.squad and things.in_sight(request, sheet) and sight.knows(request, sheet):
            squads.setdefault(spelling(sheet.squad), []).append(sheet)
    return squads.get(meant(name, squads) or "", [])


def by_id(request: Request, family: type[T], thing: int) -> T:
    """The thing that a button or a menu stands for."""
    found = things.by_ids(request, [thing]).get(thing)
    if not isinstance(found, family) or found.gone or not sight.knows(request, found):
        raise Refusal(
            tr(
                "That {kind} is not in this campaign any more. Choose another.",
                kind=tr(family.FAMILY),
            )
        )
    return found


def in_place(request: Request, thing: T) -> T:
    """A new thing, set to replace the one of the same name if there is one."""
    thing = thing.updated(name=proper_name(thing.name))
    old = things.named(request, type(thing), [thing.name]).get(spelling(thing.name))
    return thing.updated(id=old.id) if old and sight.knows(request, old) else thing


def of_game(sheet: Sheet, system: type[S]) -> S:
    """Refuse a sheet of another game."""
    if not isinstance(sheet, system):
        raise Refusal(
            tr(
                "{name}'s sheet is for {game}, and this needs one for {other}. Make that with "
                "/sheet create system:{tag}.",
                name=sheet.name,
                game=tr(sheet.GAME),
                other=tr(system.GAME),
                tag=system.TAG,
            )
        )
    return sheet


def hint(request: Request, family: type[Thing]) -> str:
    """What to do about a name that is not there. It is the same if the name is only unknown."""
    if issubclass(family, Sheet) and not request.gm:
        return f"{tr(family.HINT)} {tr('You can name an NPC once a GM has put them on a card.')}"
    return tr(family.HINT)


def _begun(request: Request, family: type[T], typed: str) -> T:
    candidates = names.candidates(request, typed, family)
    name = Names(tr(family.FAMILY), candidates, hint=hint(request, family)).find(typed)
    return things.named(request, family, [name])[spelling(name)]
