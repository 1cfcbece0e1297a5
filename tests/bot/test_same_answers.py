"""Two campaigns that differ only in what a player may not know answer that player alike.

Both have as many actions and edits, since a player may see that a number was skipped. No generated
name is new, since a player may learn that a name is taken. MUSTER_PROBES=2000 tries more.
"""

import os
import random
import re

import discord
import pytest

from tests.support.game_files import take_on
from tests.support.orders import Order

PROBES = int(os.environ.get("MUSTER_PROBES", "120"))
SECRETS = [
    {"npc": "Dragon", "thug": "Assassin", "stat": "Breath", "counter": "Rage", "party": "Villains"},
    {"npc": "Lich", "thug": "Ghoul", "stat": "Drain", "counter": "Souls", "party": "Horde"},
]
CLOCKS = {"Dragon": ("Doom", "campaign, Ann, Crew"), "Lich": ("Alarm", "campaign, Bo, Ogre")}
OGRES = ["Strength 9, Nerve 2, Cleverness 3, HP 5/30", "Dexterity 3, Nerve 8, HP 59/60"]
PEOPLE = ["Ann", "Bo", "Ogre", "Ogre x2", "Crew", "everyone", "campaign", "Ann, Ogre"]
PEOPLE += [secret[key] for secret in SECRETS for key in ("npc", "thug", "party")]
PEOPLE += ["Drag", "Dargon", "Ann, Lich", "Dragon x2", "Ghoul 1", "Vill", "As"]
STATS = ["Strength", "Nerve", "Dexterity", "Breath", "Drain", "Brea", "Drian", "Nerve + Breath"]
COUNTERS = ["HP", "Gold", "Rage", "Souls", "Rag", "Suols", "Doom", "Alarm", "Dom", "Ala"]
SIZES = ["1", "+2", "-1", "26", "", "none", "2 rounds", "+Doom"]
WORDS = {
    "character|members|opponents?|leader|opponent_leader|on|to|from|assist|qa|admiral": PEOPLE,
    ".*mastery|coordination|score|skill|roll": STATS,
    "dice": [f"1d20{sign}{word}" for word in STATS + COUNTERS for sign in (" ", " + ")] + STATS,
    "amounts": [f"{name} {size}" for name in COUNTERS for size in SIZES],
    "names": COUNTERS,
    "stats": [f"{stat} 3" for stat in STATS[:-1] + COUNTERS],
    "action": [f"{kind}{number}" for kind in ("", "edit ") for number in range(1, 24)],
    "name": ["Crew", "Mine", "Plot"],
}
COMMANDS = [
    *("sheet show", "sheet list", "sheet set", "sheet export", "sheet template", "sheet use"),
    *("history", "pending", "party list", "party save", "campaign show", "scene show", "undo"),
    *("counter show", "counter change", "counter give", "counter split", "counter refill"),
    *("roll", "odds", "call", "macro save", "macro list", "wounds show", "action open"),
    *("zebra check", "zebra cumulated", "zebra lead", "zebra fight", "zebra contest"),
    *("battle start", "battle move", "synergy form"),
]


async def prepared(table, secret, ogre):
    gm, lair = table.gm, table.restricted("lair")
    await table.env.settle()
    await table.sheet("Ann", "Strength 5, Nerve 6, Cleverness 4, HP 9/9, Gold 900/999", table.ann)
    await table.sheet("Bo", "Strength 4, Nerve 3, Dexterity 7", table.bo)
    await table.sheet("Ogre", ogre)
    await table.introduce("Ogre")
    npc, thug, stat = secret["npc"], secret["thug"], secret["stat"]
    await table.sheet(npc, f"Nerve 9, {stat} 7, {secret['counter']} 3/4")
    clock, bearers = CLOCKS[npc]
    heave = {"mastery": "Nerve", "difficulty": len(npc), "task": stat}
    for who, command, options in [
        (gm, "counter change", {"amounts": f"{secret['counter']} 2", "on": "Ogre"}),
        (gm, "party save", {"name": secret["party"], "members": npc}),
        (gm, "party save", {"name": "Crew", "members": f"Ann, Bo, {npc}"}),
        (gm, "counter change", {"amounts": f"{clock} 1/{len(npc)}", "on": bearers, "secret": True}),
        (gm, "counter change", {"amounts": f"{clock} +1d4, Day +1", "on": "campaign"}),
        (gm, "counter change", {"amounts": f"{secret['party']} 3 rounds", "on": "Ogre"}),
        (gm, "zebra cumulated", {"members": f"{thug} x2 (Nerve 2)", "secret": True, **heave}),
        (gm, "action save", {"name": "Plot", "action": "1"}),
        (gm.within(lair), "zebra cumulated", {"members": f"Ann, {npc}", **heave}),
        (gm.within(lair), "zebra cumulated", {"members": f"Bo, {thug}", "now": True, **heave}),
        (gm.within(lair), "call", {"roll": f"1d20 + {stat}", "rule": "order", "now": True}),
    ]:
        answer = await who.do(command, **options)
        assert not answer.text.startswith("⚠️"), answer
    return table


def generated(chance, command):
    options = {}
    for option in command.parameters:
        name = option.display_name
        words = next((words for names, words in WORDS.items() if re.fullmatch(names, name)), None)
        if option.choices and option.required:
            options[name] = chance.choice(option.choices).value
        elif option.type is discord.AppCommandOptionType.string and words and not option.choices:
            if option.required or chance.random() < (0.15 if "_" in name else 0.6):
                options[name] = chance.choice(words)
        elif name in {"difficulty", "export"}:
            options[name] = 5 if name == "difficulty" else chance.random() < 0.2
    return options


async def seen(table, name, options, seed):
    """All that Ann gets from a command, its suggestions, and one of the buttons in its answer."""
    chance, ann = random.Random(seed), table.ann
    table.chance.seed(seed)
    answers, told = [await ann.do(name, **options)], []
    if post := next(iter(answers[0].posts), None):
        buttons = [
            label
            for label, control in post.controls.items()
            if "options" not in control and not control.get("disabled")
        ]
        if buttons:
            answers.append(await ann.press(post, chance.choice(buttons)))
    for post in (post for answer in answers for post in answer.posts):
        told += [post.raw, post.private]
        for label, control in post.controls.items():
            told += [label, control.get("disabled")]
            told += [choice["label"] for choice in control.get("options", ())]
        if post.message.attachments:
            told.append((await post.file()).decode())
    for option in commands(table)[name].parameters:
        if option.autocomplete and option.display_name in options:
            start = options[option.display_name][: chance.randrange(4)]
            told += await ann.complete(name, option.display_name, start)
    return [re.sub(r"\d{10,}|\d\d:\d\d UTC", "", str(text)) for text in told]


def commands(table):
    return {command.qualified_name: command for command in table.env.bot.tree.walk_commands()}


@pytest.mark.parametrize("seed", range(3))
async def test_over_generated_commands(table, seed):
    both = table, await table.another_server()
    for each, secret, ogre in zip(both, SECRETS, OGRES, strict=True):
        await prepared(each, secret, ogre)
    chance, refused = random.Random(seed), 0
    for step in range(PROBES):
        name = chance.choice(COMMANDS)
        options = generated(chance, commands(table)[name])
        first, second = [await seen(each, name, options, step) for each in both]
        assert first == second, (name, options)
        refused += bool(first) and first[0].startswith("⚠️")
    assert PROBES / 5 < refused < PROBES * 4 / 5


async def test_over_all_that_touches_counters(table):
    both = table, await table.another_server()
    for each, secret, ogre in zip(both, SECRETS, OGRES, strict=True):
        await prepared(each, secret, ogre)
    probes = [("history", {}), ("history", {"export": True}), ("sheet show", {})]
    probes += [("history", {"action": f"edit {number}"}) for number in range(9, 14)]
    for on in ("campaign", "Ann", "Crew", "Ogre"):
        probes += [("counter show", {"on": on}), ("counter refill", {"on": on})]
        for amounts in ("Doom", "Dom +1", "Do +1", "Doom none", "Villains none", "Doom 1"):
            probes.append(("counter change", {"amounts": amounts, "on": on, "secret": False}))
        probes.append(("counter give", {"amounts": "Doom 1", "to": on}))
    probes += [("roll", {"dice": dice}) for dice in ("1d6 + Alarm", "1d6 Alarm", "Alram")]
    for step, (name, options) in enumerate(probes):
        first, second = [await seen(each, name, options, step) for each in both]
        assert first == second, (name, options)


@pytest.mark.parametrize("game", ["dnd5e", "pf2e", None])
async def test_over_attacks_that_play_out_alike(table, game):
    """A total of 18 hits both ogres and one of 9 misses both; 5 damage hurts, and 70 drops them."""
    both, told = (table, await table.another_server()), []
    for each, ogre in zip(both, ["AC 12, HP 20/30", "AC 17, HP 59/60"], strict=True):
        gm, ann, answers = each.gm, each.ann, []
        if game:
            await take_on(each, game)
        await each.sheet("Ann", "AC 14, HP 9/9", ann, system="any")
        await each.sheet("Ogre", ogre, system="any")
        await ann.do("macro save", name="axe", dice="1d20+5", damage="5")
        call = {"roll": "1d20", "members": "Ann, Ogre", "rule": "order", "rolled": "20 1"}
        order = Order(await gm.opens("call", now=True, **call))
        answers.append((await ann.press(await ann.press(order, "Act…"), "axe")).text)
        for who, face, damage in [(ann, 4, "5"), (ann, 13, "5"), (gm, 13, "5"), (ann, 13, "70")]:
            each.dice(face)
            card = await who.opens("roll", dice="1d20+5", damage=damage, at="Ogre")
            for _ in ("as rolled", "as landed"):
                answers += [card.raw, order.raw, (await ann.press(card, "Details")).text]
                await gm.react(card)
        await gm.manage(card, "Correct")
        await gm.do("undo", action="4")
        for step, (name, options) in enumerate(
            [
                *(("history", {"action": str(number)}) for number in range(2, 7)),
                *(("history", {"export": True}), ("history", {}), ("pending", {})),
                ("roll", {"dice": "1d20 + AC", "character": "Ogre", "at": "Ann"}),
            ]
        ):
            answers += await seen(each, name, options, step)
        told.append([re.sub(r"\d{10,}", "", answer) for answer in answers])
    assert told[0] == told[1]
    assert all(any(word in answer for answer in told[0]) for word in ("Miss", "hurt", "down"))
