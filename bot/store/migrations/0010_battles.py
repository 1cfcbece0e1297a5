"""A battle's or a contest's state moves from the cards of its rounds into its series.

Every card held a whole setup. From those, each played round gets the effects on the series that it
would have today, and each card after the first keeps only how it differs from the round before.
"""

import json
import sqlite3
from copy import deepcopy
from typing import Any

Record = dict[str, Any]

_PARTS = {"zebra.battle": "battle", "zebra.contest": "contest"}
_SIDES = ("members", "opponents", "third", "fourth")
_BOTH: Record = {"members": [], "opponents": [], "mastery": None, "opponent_mastery": None}
_STATES: dict[str, Record] = {
    "contest": _BOTH | {"direct": False, "first_to": None, "wins": [0, 0]},
    "battle": {
        **_BOTH,
        "third": [],
        "fourth": [],
        "weapon": None,
        "opponent_weapon": None,
        **{name: {} for name in ("names", "moves", "bonuses", "targets", "fled")},
    },
}


def upgrade(db: sqlite3.Connection) -> None:
    """Rewrite every series with its rounds, and every saved action."""
    campaigns = db.execute("SELECT id FROM campaigns").fetchall()
    for (campaign,) in campaigns:
        store = _Store(db, campaign)
        for series, numbers in _rounds_by_series(store).items():
            actions = {number: store.action(number) for number in numbers}
            if series:
                _rewrite_series(store, series, actions)
            else:
                _rewrite_lone(store, actions)
        for saved in store.ids("SELECT id FROM things WHERE campaign = ? AND tag = 'saved'"):
            _rewrite_saved(store, saved)


class _Store:
    """One campaign's rows."""

    def __init__(self, db: sqlite3.Connection, campaign: int) -> None:
        self._db, self._campaign = db, campaign

    def ids(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._db.execute(query, [self._campaign, *values])]

    def bodies(self, query: str, *values: object) -> list[Record]:
        return [json.loads(body) for body in self.ids(query, *values)]

    def thing(self, key: int) -> Record:
        return self.bodies("SELECT body FROM things WHERE campaign = ? AND id = ?", key)[0]

    def action(self, number: int) -> Record:
        return self.bodies("SELECT body FROM actions WHERE campaign = ? AND number = ?", number)[0]

    def entry_of(self, number: int) -> Record | None:
        found = self.bodies("SELECT body FROM journal WHERE campaign = ? AND action = ?", number)
        return found[0] if found else None

    def put(self, table: str, key: str, record: Record) -> None:
        body = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
        self._db.execute(
            f"UPDATE {table} SET body = ? WHERE campaign = ? AND {key} = ?",  # noqa: S608
            [body, self._campaign, record[key]],
        )


def _rounds_by_series(store: _Store) -> dict[int | None, list[int]]:
    """The numbers of each series' actions. A first round did not name the series that it made."""
    known = set(store.ids("SELECT id FROM things WHERE campaign = ? AND tag = 'zebra.series'"))
    found: dict[int | None, list[int]] = {}
    series_of: dict[int, int | None] = {}
    for number in store.ids(
        """SELECT number FROM actions WHERE campaign = ? AND json_extract(body, '$.kind') IN (?, ?)
           ORDER BY number""",
        *_PARTS,
    ):
        action, entry = store.action(number), store.entry_of(number)
        series = action["draft"].get("series")
        if entry:
            changed = (effect["thing"] for effect in entry.get("effects", ()))
            series = next((key for key in changed if key in known), series)
        elif not series and "correction" in action:
            series = series_of.get(action["correction"]["of"])
        series_of[number] = series
        found.setdefault(series, []).append(number)
    return found


def _rewrite_lone(store: _Store, actions: dict[int, Record]) -> None:
    """First rounds that were never played, and contests of one round."""
    for number, action in actions.items():
        _put(store, action, _whole(action["kind"], action["draft"]), store.entry_of(number))


def _rewrite_series(store: _Store, key: int, actions: dict[int, Record]) -> None:
    thing = store.thing(key)
    setups = {number: _whole(old["kind"], old["draft"]) for number, old in actions.items()}
    entries = {number: entry for number in actions if (entry := store.entry_of(number))}
    latest: dict[int, Record] = {}  # By round: the series as the latest play of that one left it.
    starts: dict[int, Record] = {}
    for number, entry in sorted(entries.items(), key=lambda played: played[1]["id"]):
        action, played = actions[number], setups[number].get("round", 1)
        after = _after(action, setups[number], setups.get(action.get("followed_by", 0)))
        if played > 1:
            starts[number] = latest[played - 1]
            others = [effect for effect in entry.get("effects", ()) if effect["thing"] != key]
            entry["effects"] = others + _effects(key, starts[number], after)
        if played == 1 or "undone" not in entry:
            thing |= after
        latest[played] = after
    store.put("things", "id", thing)

    for number, action in actions.items():
        setup, correction = setups[number] | {"series": key}, action.get("correction", {})
        played, as_it_was = setup.get("round", 1), correction.get("as_it_was", ())
        # Before its first round, a series is as that round made it, but gone.
        then = starts.get(correction["of"]) if as_it_was else None
        start = starts.get(number) or then or latest[max(played - 1, 1)]
        for snapshot in as_it_was:
            if snapshot["thing"].get("id") == key:
                snapshot["thing"] |= start
        if played > 1:
            changes = _changes(_PARTS[action["kind"]], start, setup)
            setup = {"series": key, "round": played, "follows": start["last"], "changes": changes}
        if key not in action.setdefault("watching", []):
            action["watching"].append(key)
        _put(store, action, setup, entries.get(number))


def _put(store: _Store, action: Record, setup: Record, entry: Record | None) -> None:
    store.put("actions", "number", action | {"draft": setup})
    if entry:
        entry["play"]["inputs"] = setup
        store.put("journal", "id", entry)


def _whole(kind: str, old: Record) -> Record:
    """A whole setup in today's fields."""
    if kind != "zebra.battle":
        return old
    dropped = {"orders", "fled", "given_arms", "own_arms", "direct", "exchange"}
    setup = {name: value for name, value in old.items() if name not in dropped}
    orders, given = old.get("orders", {}).items(), set(old.get("given_arms", ()))
    by_fighter = {
        "moves": {key: order["move"] for key, order in orders if "move" in order},
        "bonuses": {key: order["bonus"] for key, order in orders if "bonus" in order},
        "targets": {
            key: {"enemy": order["target"], "shot": order.get("move") == "shoot", "chosen": False}
            for key, order in orders
            if "target" in order
        },
        "fled": dict.fromkeys(map(str, old.get("fled", ())), True),
        "taken_up": {
            str(seat["sheet"]): old[weapon]
            for side, weapon in (("members", "weapon"), ("opponents", "opponent_weapon"))
            for seat in old.get(side, ())
            if weapon in old and seat["sheet"] in given
        },
    }
    return setup | {name: values for name, values in by_fighter.items() if values}


def _state(part: str, setup: Record) -> Record:
    """What lasts of a setup. Effects are compared with it, so it has its defaults too."""
    state: Record = {name: setup.get(name, default) for name, default in _STATES[part].items()}
    for side in state.keys() & set(_SIDES):
        state[side] = [{"formula": None, "by_gm": False} | seat for seat in state[side]]
    return state


def _after(action: Record, setup: Record, following: Record | None) -> Record:
    """The series after a round. Who fled in it, or who won it, is on the card that it opened."""
    part, played = _PARTS[action["kind"]], setup.get("round", 1)
    state = _state(part, setup)
    if following:
        outcome = "fled" if part == "battle" else "wins"
        state[outcome] = _state(part, following)[outcome]
    return {"played": played, "last": action["number"], "over": not following, part: state}


def _effects(key: int, before: Record, after: Record) -> list[Record]:
    effects = []
    for name, value in after.items():
        if isinstance(value, dict):
            values = [([name, field], before[name][field], value[field]) for field in value]
        else:
            values = [([name], before[name], value)]
        effects += [
            {"thing": key, "path": path, "before": old, "after": new}
            for path, old, new in values
            if old != new
        ]
    return effects


def _changes(part: str, start: Record, setup: Record) -> Record:
    before, after = _by_place(start[part]), _by_place(setup | _state(part, setup))
    changes = {
        place: after.get(place)
        for place in before | after
        if before.get(place) != after.get(place) and place not in {"series", "round"}
    }
    for place, aim in changes.items():
        # Nothing says who picked a target, and a player's choice must not be lost.
        if place.startswith("targets/") and aim and place in before:
            changes[place] = aim | {"chosen": True}
    return changes


def _by_place(setup: Record) -> Record:
    places: Record = {}
    for name, value in setup.items():
        if name in _SIDES:
            places |= {f"{name}/{seat['sheet']}": seat for seat in value}
        elif isinstance(value, dict):
            places |= {f"{name}/{key}": part for key, part in value.items()}
        else:
            places[name] = value
    return places


def _rewrite_saved(store: _Store, key: int) -> None:
    """A saved battle, and the edits that saved one over another, which undo can take back."""
    saved = store.thing(key)
    edits = store.bodies(
        """SELECT body FROM journal WHERE campaign = ?1 AND id IN (
               SELECT entry FROM appearances WHERE campaign = ?1 AND thing = ?2) ORDER BY id""",
        key,
    )
    steps = {edit["id"]: _on_setup(edit, key) for edit in edits}
    standing = [step for edit in edits if "undone" not in edit for step in steps[edit["id"]]]
    first = _applied(saved, standing[::-1], "before")
    for place, edit in enumerate(edits):
        stood = [earlier for earlier in edits[:place] if _stood_at(earlier, edit)]
        before = _applied(
            first, [step for earlier in stood for step in steps[earlier["id"]]], "after"
        )
        after = _applied(before, steps[edit["id"]], "after")
        if steps[edit["id"]] and "zebra.battle" in {before["kind"], after["kind"]}:
            old, new = (_whole(version["kind"], version["draft"]) for version in (before, after))
            kept = [effect for effect in edit["effects"] if effect["path"][0] != "draft"]
            edit["effects"] = [
                *kept,
                {"thing": key, "path": ["draft"], "before": old, "after": new},
            ]
            store.put("journal", "id", edit)
    if saved["kind"] == "zebra.battle":
        store.put("things", "id", saved | {"draft": _whole(saved["kind"], saved["draft"])})


def _on_setup(edit: Record, key: int) -> list[Record]:
    own = (effect for effect in edit.get("effects", ()) if effect["thing"] == key)
    return [effect for effect in own if effect["path"][0] in {"kind", "draft"}]


def _stood_at(earlier: Record, later: Record) -> bool:
    if "undone_after" in earlier:
        return bool(earlier["undone_after"] >= later["id"])
    return "undone" not in earlier or earlier["undone"]["at"] > later["by"]["at"]


def _applied(thing: Record, effects: list[Record], end: str) -> Record:
    """A thing with the values that some effects had at one `end`: before, or after."""
    thing = deepcopy(thing)
    for effect in effects:
        holder = thing
        for name in effect["path"][:-1]:
            holder = holder.setdefault(name, {})
        if effect.get(end) is None:
            holder.pop(effect["path"][-1], None)
        else:
            holder[effect["path"][-1]] = deepcopy(effect[end])
    return thing
