"""Having a campaign take on a game file, as its GM would."""


async def offered(table, name=None, *, text=None):
    """The answer to /campaign game, with a shipped game's key or the text of a file."""
    if text is None:
        return await table.gm.do("campaign game", name=name)
    data = text if isinstance(text, bytes) else text.encode()
    return await table.gm.do("campaign game", file=("game.toml", data))


async def take_on(table, name=None, *, text=None):
    """Take a game on, leaving the sheets' numbers as they are."""
    answer = await offered(table, name, text=text)
    assert not answer.text.startswith("⚠️"), answer
    # The button is found by its id, which is the same in every language.
    [label] = (
        label
        for label, button in answer.note.controls.items()
        if "take-on" in button["custom_id"] and button["custom_id"].endswith(":0")
    )
    return await table.gm.press(answer, label)
