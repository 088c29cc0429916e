"""The book's illustrations, made small enough to go inside its one file."""

import logging
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from bot.cards.captions import attachment, notes_on
from bot.cards.kit.parts import Part
from bot.exports.book.contents import Book
from bot.maps.diagrams import Diagram
from bot.maps.drawing import draw
from rules.common.pictures import Picture
from rules.messages import _

log = logging.getLogger(__name__)

_CARD, _FACE = 400, 96
"""The longest side of a picture in the cast, and of one beside a speech."""


@dataclass(frozen=True, slots=True)
class Plate:
    """A picture as a data URL, with its alt text and any lines that explain it."""

    url: str
    width: int
    height: int
    alt: str = ""
    notes: Sequence[Part] = ()


class Plates:
    """Draws one book's maps, and shrinks its pictures, as they are asked for."""

    def __init__(self, book: Book, images: Mapping[str, bytes]) -> None:
        self._book, self._images = book, images

    def maps(self, session: int) -> Iterator[Plate]:
        """Yield the maps as a session left them."""
        return self._drawn(self._book.maps.get(session, ()))

    def chart(self) -> Iterator[Plate]:
        """Yield the chart of the whole campaign, once there is more than one session to compare."""
        return self._drawn([self._book.journey.chart] if len(self._book.sessions) > 1 else [])

    def _drawn(self, diagrams: Sequence[Diagram]) -> Iterator[Plate]:
        for diagram in diagrams:
            try:
                picture = draw(diagram, self._images, "webp")
            except Exception:  # The book, and the export that it goes with, are worth more than one map.
                log.exception("A map for a book could not be drawn.")
            else:
                yield _plate(picture.data, attachment(diagram, picture).alt, list(notes_on(_("this picture"), picture)))

    def picture(self, of: int) -> Plate | None:
        """Return the picture of someone or somewhere in the cast."""
        return self._shrunk(of, _CARD)

    def faces(self) -> dict[int, Plate]:
        """Return a thumbnail of each person who has a portrait."""
        people = (each.person for each in self._book.view.all(Picture) if each.person)
        return {person: plate for person in people if (plate := self._shrunk(person, _FACE))}

    def _shrunk(self, of: int, longest: int) -> Plate | None:
        picture = self._book.view.find(Picture, of)
        if not picture or picture.image.id not in self._images:
            return None
        image, file = Image.open(BytesIO(self._images[picture.image.id])), BytesIO()
        image.thumbnail((longest, longest))
        image.save(file, "WEBP", quality=75, method=0)
        return _plate(file.getvalue(), picture.description)


def _plate(webp: bytes, alt: str, notes: Sequence[Part] = ()) -> Plate:
    return Plate(f"data:image/webp;base64,{b64encode(webp).decode()}", *Image.open(BytesIO(webp)).size, alt, notes)
