"""What the tests of each language share."""

import discord
import pytest

from data import languages
from rules.messages import _

OTHERS = [code for code in languages.names() if code != "en"]
LOCALES = {languages.nearest(each.value): each.value for each in discord.Locale}
in_each_language = pytest.mark.parametrize("code", OTHERS)


def translated(code, english, /, **holes):
    """Return one of our texts as a catalogue has it, without its bold."""
    language = languages.load(code)
    assert english in language.texts
    return language.say(_(english, **holes)).replace("**", "")


async def switch(gm, code):
    return await gm.do("campaign settings", setting="language", value=languages.names()[code])
