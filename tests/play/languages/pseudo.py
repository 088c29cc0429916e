"""A made-up language, in which each of our letters is a Cyrillic one. Any Latin letter in it was never translated."""

import re
from functools import cache
from string import ascii_letters

from rules.language import Language
from translations.english import template

CODE = "ru"
_LETTERS = str.maketrans(ascii_letters, (lower := "абцдефгхийклмнопщрстувшжыз") + lower.upper())


def _garbled(text):
    return re.sub(r"\{\w+\}|(.)", lambda found: found[0].translate(_LETTERS) if found[1] else found[0], text)


@cache
def language():
    forms = [[each.id] if isinstance(each.id, str) else each.id for each in template() if each.id and not each.context]
    return Language(CODE, {each[0]: [*map(_garbled, each)] for each in forms}, lambda count: count != 1, ",", ".")
