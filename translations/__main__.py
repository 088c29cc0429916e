"""`python -m translations [CODE ...]` brings each catalogue in step with the English, and says what is left to do."""

import argparse
import sys

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from translations.checks import faults
from translations.english import ROOT, template

LOCALES = ROOT / "data" / "locales"


def read(code: str) -> Catalog:
    """Return a language's catalogue, or an empty one if it has none."""
    if not (path := LOCALES / f"{code}.po").exists():
        return Catalog(code, header_comment="", project="Space Between", version="1", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, code)


def update(code: str, english: Catalog) -> Catalog:
    """Rewrite a catalogue. A text whose English has changed keeps its translation, marked as fuzzy."""
    catalogue = read(code)
    catalogue.update(english, update_creation_date=False)
    for message in catalogue:
        message.flags &= {"fuzzy"}
    with (LOCALES / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_previous=True, include_lineno=False)
    return catalogue


def _code(typed: str) -> str:
    try:
        return str(Locale.parse(typed.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        raise argparse.ArgumentTypeError(f"{typed} is not the code of a language, such as fr or pt_BR") from None


def main() -> int:
    """Update the catalogues, and return 1 if any has a fault."""
    parser = argparse.ArgumentParser("python -m translations", description=__doc__)
    parser.add_argument("codes", nargs="*", type=_code, metavar="CODE", help="a language, which may be a new one")
    codes, english = parser.parse_args().codes or sorted(each.stem for each in LOCALES.glob("*.po")), template()
    found = [f"{code}: {fault}" for code in codes for fault in faults(update(code, english), english)]
    print(*found, f"{len(found)} to mend, of {len(english)} texts in each of {len(codes)} languages.", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
