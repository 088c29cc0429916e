"""Reading the name of a language from the command line."""

import re

from babel import Locale

from bot.settings import BadSettings
from data import languages
from rules.spelling import fold

_REGION = re.compile(r"[-_][a-z\d]{2,3}(\.[\w-]+)?$| ?\(.+\)$")
"""As in pt-BR, es_MX.UTF-8 or Português (Brasil)."""


def language_named(typed: str) -> str:
    """Return the code of a language, given any code or name that it goes by."""
    wanted = fold(_REGION.sub("", typed.strip().lower()))
    for code, name in languages.names().items():
        locale = Locale.parse(code)
        if wanted in (locale.language, fold(name), fold(locale.get_language_name("en") or name)):
            return code
    known = ", ".join(f"{code} ({name})" for code, name in languages.names().items())
    raise BadSettings(f"There is no language “{typed}”. --language takes {known}.")
