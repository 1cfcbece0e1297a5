"""The practice table of `dnd5e`: four characters and five goblins, with initiative rolled."""

from rules.language import marked

SETUP = [
    marked("Player 1: /sheet create name:Pip system:any stats:STR 10, DEX 16, AC 14, HP 18/18"),
    marked("Player 1: /macro save name:sling dice:1d20+5 damage:1d4+3"),
    marked("Player 2: /sheet create name:Wren system:any stats:STR 12, DEX 16, AC 15, HP 22/22"),
    marked("Player 2: /macro save name:bow dice:1d20+5 damage:1d8+3"),
    marked("Player 3: /sheet create name:Linnet system:any stats:STR 16, DEX 12, AC 13, HP 17/17"),
    marked("Player 3: /macro save name:staff dice:1d20+5 damage:1d6+3"),
    marked("Player 1: /sheet create name:Rook system:any stats:STR 16, DEX 14, AC 16, HP 28/28"),
    marked("Player 1: /macro save name:axe dice:1d20+5 damage:1d12+3"),
    marked("GM: /sheet create name:Goblin system:any npc:true stats:DEX 14, AC 13, HP 7/7"),
    marked("GM: /macro save name:scimitar dice:1d20+4 damage:1d6+2 character:Goblin"),
]
CARDS = [
    marked(
        "GM: /call roll:Initiative rule:order members:Pip, Wren, Linnet, Rook, Goblin x5 "
        "task:Ambush now:true rolled:9 15 6 19 17 13 11 8 3"
    )
]
TIPS = [
    (
        marked(
            "Under Viewing as, choose Player 1. Press Act…, the axe and a goblin. As the GM, "
            "tap the ✅ on a hit, and press Next."
        ),
        "",
    ),
    (
        marked("A fireball, which your ✅ rolls:"),
        marked(
            "/call roll:DEX Save target:15 members:Goblin 2, Goblin 3, Goblin 4, Goblin 5 "
            "on_failure:HP -8d6 on_success:half"
        ),
    ),
]
