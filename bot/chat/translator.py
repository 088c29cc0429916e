"""The commands' descriptions and choices, in each language that Discord shows them in. Their names stay English."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from data import languages

_TRANSLATED = {Where.command_description, Where.group_description, Where.parameter_description, Where.choice_name}
LONGEST = 100
"""Discord refuses the whole sync for one longer text, and discord.py does not check."""


class Translator(app_commands.Translator):
    """Looks each text up in the catalogue for a locale."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        forms = languages.load(languages.nearest(locale.value)).texts.get(string.message)
        return forms[0] if forms and len(forms[0]) <= LONGEST else None
