"""The commands' descriptions and choices, in each person's own Discord language."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from bot.model import voice

_DESCRIPTIONS = {Where.command_description, Where.group_description, Where.parameter_description}


class Translator(app_commands.Translator):
    """Translates descriptions and choices. Names stay English, to match the manual."""

    def __init__(self) -> None:
        codes = {locale: voice.code_of(locale.value) for locale in discord.Locale}
        self._catalogues = {
            locale: voice.language(code).catalogue
            for locale, code in codes.items()
            if code != voice.codes()[0]
        }

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        catalogue = self._catalogues.get(locale)
        if catalogue and context.location in _DESCRIPTIONS:
            return catalogue.gettext(string.message)
        if catalogue and context.location is Where.choice_name:
            return catalogue.pgettext(string.extras["context"], string.message)
        return None
