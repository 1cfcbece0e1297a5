"""Secret counters: whether a change is to one, and hiding a counter or showing it to all."""

from collections.abc import Iterable, Sequence

from bot.cards.phrases import roll_call
from bot.core import holders, questions
from bot.core.holders import Holder, Holders
from bot.core.ledger import Ledger
from bot.model.secret_counters import SecretCounters
from bot.model.sheet import Sheet
from bot.store import entries, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.names import spelling


def kept(request: Request) -> dict[int, SecretCounters]:
    """The secret counters that the caller may know of, by their holder's id. A player has none."""
    return {secrets.of: secrets for secrets in things.of_family(request, SecretCounters)}


def beside(request: Request, named: Iterable[Holders]) -> list[Holders]:
    """The secret counters of some holders, as holders themselves."""
    found = kept(request)
    return [_holders(group, found[group.thing]) for group in named if group.thing in found]


def placed(
    request: Request, ledger: Ledger, meant: Sequence[Holders], name: str, *, secret: bool | None
) -> list[Holders]:
    """Where each holder's counter is to be changed: in secret or in the open.

    It stays where it is unless `secret` says otherwise, and is then moved first.
    """
    found = kept(request)
    ledger.include(found[group.thing] for group in meant if group.thing in found)
    if secret:
        _make_room(request, ledger, meant, name, found)
    places, hiding = [], []
    for group in meant:
        if group.thing not in found:
            places.append(group)
            continue
        hidden = _holders(group, found[group.thing])
        is_hidden, is_open = (ledger.has(each, name) for each in (hidden, group))
        if is_hidden and is_open:
            places.append(hidden if _means_the_secret(request, group, name, secret) else group)
        elif secret or (is_hidden and secret is None):
            places.append(hidden)
            hiding += [(group, hidden)] if is_open else []
        else:
            places.append(group)
            if is_hidden:
                ledger.hand_over(hidden, group, name)
    if hiding:
        why = tr(
            "{counter} is not secret so far, for {names}. What players have seen of it stays in "
            "the history.",
            counter=name,
            names=roll_call([group.name for group, _ in hiding], {}),
        )
        questions.ask(request, why, {"hide": tr("Hide it from now on")})
    for group, hidden in hiding:
        ledger.hand_over(group, hidden, name)
    return places


def require_open(request: Request, source: Holders, name: str) -> None:
    """Refuse a GM's gift of a secret counter, which its card would give away."""
    secrets = kept(request).get(source.thing)
    is_open = any(purse.spelt(name) for purse in holders.purses(request, source))
    if secrets and secrets.purse.spelt(name) and not is_open:
        raise Refusal(
            tr("{counter} is secret. Show it to all first, under /counter show.", counter=name)
        )


def note_moves(request: Request, entry_id: int, ledger: Ledger) -> None:
    """Have an entry's hiding or showing of a counter be undone whole, and only in its turn.

    Other changes are undone by their difference, which would land where the counter no longer is.
    """
    if ledger.handed_over and (entry := entries.by_id(request, entry_id)):
        effects = tuple(
            effect.updated(tally=False)
            if (effect.thing, effect.path[-1]) in ledger.handed_over
            else effect
            for effect in entry.effects
        )
        entries.put(request, entry.updated(effects=effects))


def _holders(group: Holders, secrets: SecretCounters) -> Holders:
    return Holders(tr("{name} (secret)", name=group.name), [Holder(secrets.id)])


def _make_room(
    request: Request,
    ledger: Ledger,
    meant: Sequence[Holders],
    name: str,
    found: dict[int, SecretCounters],
) -> None:
    """Add to `found` an empty set of secret counters for each holder that has none.

    Its making is not journalled, or undoing the first clock would have to undo all later ones.
    """
    taken = {spelling(secrets.name) for secrets in found.values()}
    for group in meant:
        holder = ledger.thing(group)
        # A ship may be renamed or lost, and a stand-in comes back as new.
        if group.each[0].part or (isinstance(holder, Sheet) and holder.squad):
            raise Refusal(
                tr(
                    "A stand-in or a ship has no secret counters. Keep {counter} on the campaign.",
                    counter=name,
                )
            )
        if name in holder.TALLIES:
            raise Refusal(tr("{name} cannot be secret. Leave out secret.", name=name))
        if holder.id not in found:
            key, called = things.next_id(request), tr("{name} (secret)", name=group.name[:40])
            called += f" {key}" if spelling(called) in taken else ""
            taken.add(spelling(called))
            found[holder.id] = SecretCounters(id=key, name=called, of=holder.id, secret=True)
            things.put(request, [found[holder.id]])
            ledger.include([found[holder.id]])


def _means_the_secret(request: Request, group: Holders, name: str, secret: bool | None) -> bool:
    """Which of two counters of one name is meant. A player may have made theirs unawares."""
    if secret:
        return True
    if secret is False:
        raise Refusal(
            tr(
                "{holder} has another {counter}, which is not secret. Remove that one first.",
                holder=group.name,
                counter=name,
            )
        )
    why = tr(
        "{holder} has {counter} twice, once in secret. Which is meant?",
        holder=group.name,
        counter=name,
    )
    choices = {"secret": tr("The secret one"), "open": tr("The other")}
    return questions.ask(request, why, choices) == "secret"
