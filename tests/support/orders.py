"""A turn order, which moves down its channel."""

from tests.support.table import Post, posts


class Order(Post):
    """The latest post of the order that began on a card."""

    def __init__(self, card):
        self.channel, self._title = card.channel, card.message.embeds[0].title

    @property
    def id(self):
        return next(
            post.id
            for post in reversed(posts(self.channel))
            if [embed.get("title") for embed in post.stored.embeds] == [self._title]
            and not post.private
        )
