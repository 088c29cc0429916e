"""What can be wrong with a catalogue."""

import re
from collections.abc import Iterator

from babel.messages import Catalog, Message

from bot.cards.kit.text import width
from data.languages import HOLE, forms_of
from translations.english import ROOM

_KEPT = {"holes": HOLE, "blanks": re.compile("_{3,}"), "commands": re.compile(r"(?<![\w/])/[a-z][a-z-]+")}


def faults(catalogue: Catalog, english: Catalog) -> Iterator[str]:
    """Yield each text that is missing, out of date, too long, or without something that it must keep."""
    for source in (each for each in english if each.id):
        key = forms_of(source.id)[0]
        found = catalogue.get(key, source.context)
        yield from (f"{fault}: {key}" for fault in _faults(source, found, catalogue.num_plurals))
    unused = (each for each in catalogue if each.id and not english.get(forms_of(each.id)[0], each.context))
    yield from (f"No longer used: {each.id}" for each in unused)


def _faults(source: Message, found: Message | None, plurals: int) -> Iterator[str]:
    english, forms = forms_of(source.id), forms_of(found.string) if found else ()
    if not (found and all(forms) and len(forms) == (plurals if source.pluralizable else 1)):
        yield "Missing"
    elif found.fuzzy or forms_of(found.id) != english:
        yield "Out of date"
    elif source.context:
        pairs = (each for each in forms[0].split(";") if each.strip())
        yield from (f"“{each.strip()}” is not `word = English`" for each in pairs if each.count("=") != 1)
    else:
        rooms = [int(re.sub(r"\D", "", each)) for each in source.auto_comments]
        for form in forms:
            for what, pattern in _KEPT.items():
                if set(pattern.findall(form)) not in [set(pattern.findall(each)) for each in english]:
                    yield f"Its {what} differ"
            if any(form.replace("**", other).count(mark) % 2 for mark, other in (("*", ""), ("\0", "\0"), ("`", ""))):
                yield "A mark is not closed"
            if rooms and width(HOLE.sub("", form)) > min(rooms):
                yield ROOM.format(min(rooms)).rstrip(".")
