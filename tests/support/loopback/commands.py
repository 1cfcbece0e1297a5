"""The commands that Discord keeps: the global list, and each server's own."""

from collections import Counter

CREATIONS_A_DAY = 200
EVERYWHERE = None


class Commands:
    """`created` counts today's creations in each list, and `watch` is called after each change."""

    def __init__(self):
        self.lists, self.created = {EVERYWHERE: []}, Counter()
        self.watch = None

    def names(self, scope):
        return [command["name"] for command in self.lists.get(scope, ())]

    def seen_in(self, guild):
        """What typing a slash offers. A name that is in both lists is offered twice."""
        return sorted(self.names(EVERYWHERE) + self.names(guild))

    def overwrite(self, scope, commands):
        """Replace a list whole, or not at all. Only a name that is new counts as a creation."""
        created = len({command["name"] for command in commands} - set(self.names(scope)))
        if self.created[scope] + created > CREATIONS_A_DAY:
            return False
        self.created[scope] += created
        self.lists[scope] = commands
        if self.watch:
            self.watch()
        return True
