"""The book's illustrations, made small enough to go inside its one file."""

from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from math import ceil

from PIL import Image

from bot.cards.captions import attachment, notes_on
from bot.exports.book.contents import Book
from bot.jobs.render_queue import try_to_paint
from bot.maps import Diagram
from bot.maps.reading.journey import maps_by_session
from rules.common.pictures import Picture

MOST_MAPPED = 40
"""How many chapters have maps. In a longer book they are spread evenly, back from the last."""
_MAP, _CARD, _FACE = 1600, 400, 96
"""The longest side of a map, of a picture in the cast, and of one beside a speech."""


@dataclass(frozen=True, slots=True)
class Plate:
    """A picture as a data URL, with its alt text and any lines that explain it."""

    url: str
    width: int
    height: int
    alt: str = ""
    notes: Sequence[str] = ()


class Plates:
    """Draws one book's maps, and shrinks its pictures, as they are asked for."""

    def __init__(self, book: Book, images: Mapping[str, bytes]) -> None:
        self._book, self._images = book, images
        maps = maps_by_session(book.presenter.reader, book.view, book.log)
        self._maps = {number: maps[number] for number in sorted(maps)[:: -ceil(len(maps) / MOST_MAPPED) or 1]}

    def maps(self, session: int) -> Iterator[Plate]:
        """Yield the maps as a session left them."""
        return self._drawn(self._maps.get(session, ()))

    def chart(self) -> Iterator[Plate]:
        """Yield the chart of the whole campaign, once there is more than one session to compare."""
        return self._drawn([self._book.journey.chart] if len(self._book.sessions) > 1 else [])

    def _drawn(self, diagrams: Sequence[Diagram]) -> Iterator[Plate]:
        for diagram in diagrams:
            if picture := try_to_paint(diagram, self._images):
                notes = list(notes_on("this picture", picture))
                yield _plate(picture.data, _MAP, attachment(diagram, picture).alt, notes)

    def picture(self, of: int) -> Plate | None:
        """Return the picture of someone or somewhere in the cast."""
        return self._shrunk(of, _CARD)

    def faces(self) -> dict[int, Plate]:
        """Return a thumbnail of each person who has a portrait."""
        people = (each.person for each in self._book.view.all(Picture) if each.person)
        return {person: plate for person in people if (plate := self._shrunk(person, _FACE))}

    def _shrunk(self, of: int, longest: int) -> Plate | None:
        picture = self._book.view.find(Picture, of)
        content = picture and self._images.get(picture.image.id)
        return _plate(content, longest, picture.description) if picture and content else None


def _plate(content: bytes, longest: int, alt: str = "", notes: Sequence[str] = ()) -> Plate:
    image, file = Image.open(BytesIO(content)), BytesIO()
    image.thumbnail((longest, longest))
    image.save(file, "WEBP", quality=75, method=2)
    return Plate(f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}", *image.size, alt, notes)
