"""Record what the first release's /roll gave: `python record_released.py > released.tsv`.

It needs d20 1.1.2, which that release rolled with, in an environment of its own. Each line is an
expression, the faces that were rolled for it, and d20's total. Left out are the three forms whose
meaning was put right: `d%`, `k` with a bare number, and a comparison that counts dice. So is
`kh1kl1`, for which d20 took one die as both the highest and the lowest if all were alike.
"""

import random
import re

import d20

chance = random.Random(1)


def pick(bare=True):
    return chance.choice(["h", "l", "<", ">", *[""] * bare]) + str(chance.randint(0, 4))


def sifting():
    return chance.choice([f"k{pick(bare=False)}", f"p{pick()}"])


def dice():
    count = chance.choice(["", "1", "2", "3", "5", "0"])
    steps = [sifting() for _ in range(chance.choice([0, 0, 1, 2]))]
    if chance.random() < 0.4:
        verb = chance.choice(["rr", "ro", "ra", "e", "mi", "ma"])
        number = (
            pick() if verb in {"ra", "e"} else chance.choice(["", "<"]) + str(chance.randint(1, 3))
        )
        # d20 rerolls several dice in no fixed order, which only a later step by place could tell.
        steps.insert(0, verb + (number.lstrip("<") if verb[0] == "m" else number))
    return f"{count}d{chance.choice([4, 6, 8, 20, 100])}{''.join(steps)}"


def atom(depth):
    roll = chance.random()
    if roll < 0.5 or not depth:
        text = dice() if roll < 0.8 else str(chance.randint(0, 9))
    elif roll < 0.7:
        text = chance.choice([str(chance.randint(0, 30)), "0.5", "1.25", ".5"])
    else:
        items = [expression(depth - 1) for _ in range(chance.choice([1, 1, 2, 3]))]
        text = f"({', '.join(items)}{chance.choice(['', '', '', ','])}){sifting() * (roll < 0.85)}"
    return chance.choice(["", "", "", "-", "+"]) + text + " [fire]" * (chance.random() < 0.1)


def expression(depth):
    text = atom(depth)
    for _ in range(chance.choice([0, 1, 1, 2])):
        sign = chance.choice(["+", "+", "-", "-", "*", "/", "//", "%", ">=", "<", "=="])
        text += chance.choice([sign, f" {sign} "]) + atom(depth)
    return text


class Source:
    def __init__(self):
        self.faces = []

    def randrange(self, sides):
        self.faces.append(chance.randint(1, sides))
        return self.faces[-1] - 1


if __name__ == "__main__":
    lines = set()
    while len(lines) < 3000:
        typed, d20.expression.random = expression(chance.choice([0, 1, 1, 2])), Source()
        if (
            len(typed) > 60
            or re.search(r"([kp])h\d\1l|([kp])l\d\2h", typed)
            or re.search(r"d\d[\w<>]* ?(>=|<|==) ?\+?\d", typed)
        ):
            continue
        try:
            total = d20.roll(typed).total
        except (d20.RollError, ArithmeticError):
            continue
        if len(faces := d20.expression.random.faces) < 30:
            lines.add(f"{typed}\t{' '.join(map(str, faces))}\t{total}")
    print("\n".join(sorted(lines)))
