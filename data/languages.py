"""The catalogues in `locales/`, one `.po` file for each language. Each is read when it is first used."""

import gettext
import hashlib
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from rules.language import ENGLISH, Language
from rules.spelling import fold

TYPED = "typed: "
"""Begins the context of an entry that lists the words which people type, as `word = English`."""
HOLE = re.compile(r"\{[^{}]*\}|[{}]")
"""A hole, or a stray brace."""


@cache
def _catalogues() -> dict[str, Traversable]:
    found = (each for each in files("data").joinpath("locales").iterdir() if each.name.endswith(".po"))
    return {each.name.removesuffix(".po"): each for each in sorted(found, key=lambda each: each.name)}


@cache
def names() -> dict[str, str]:
    """Return each language's own name for itself, by code."""
    from babel import Locale  # Late, so that start-up does not pay for it.

    return {code: str(Locale.parse(code).language_name).title() for code in (ENGLISH.code, *_catalogues())}


@cache
def nearest(locale: str) -> str:
    """Return the code of the language for a locale such as pt-BR or es-419."""
    code = locale.replace("-", "_")
    alike = (each for each in _catalogues() if each.partition("_")[0] == code.partition("_")[0])
    return code if code in _catalogues() else next(alike, ENGLISH.code)


def digest() -> str:
    """Return a checksum that changes whenever any catalogue does."""
    return hashlib.sha256(
        b"".join(code.encode() + each.read_bytes() for code, each in _catalogues().items())
    ).hexdigest()


def load(code: str) -> Language:
    """Return a language, or English if there is no catalogue for it."""
    return _read(code) if code in _catalogues() else ENGLISH


@cache
def _read(code: str) -> Language:
    from babel import Locale
    from babel.messages.pofile import read_po
    from babel.numbers import get_decimal_symbol, get_group_symbol

    with _catalogues()[code].open("rb") as file:
        catalogue = read_po(file, code)
    texts: dict[str, tuple[str, ...]] = {}
    typed: dict[str, dict[str, str]] = {}
    for entry in (each for each in catalogue if each.id and not each.fuzzy):
        english, forms = forms_of(entry.id), forms_of(entry.string)
        if entry.context:
            pairs = (each.partition("=") for each in "".join(forms).split(";") if each.strip())
            typed[entry.context.removeprefix(TYPED)] = {fold(word): meant.strip() for word, _, meant in pairs}
        elif forms and all(forms) and _holes(forms) <= _holes(english):
            texts[english[0]] = forms
    locale, countries = Locale.parse(code), Locale("en").territories
    places = {names["city"]: zone for zone, names in locale.time_zones.items() if "city" in names}
    places |= {name: countries[key] for key, name in locale.territories.items() if key.isalpha()}
    form_for = gettext.c2py(catalogue.plural_expr)
    return Language(code, texts, form_for, get_decimal_symbol(code), get_group_symbol(code), typed, places)


def forms_of(text: str | Sequence[str] | None) -> tuple[str, ...]:
    """Return an entry's English or its translation: one text, or each of its plural forms."""
    return (text,) if isinstance(text, str) else tuple(text or ())


def _holes(forms: Sequence[str]) -> set[str]:
    return set(HOLE.findall("".join(forms)))
