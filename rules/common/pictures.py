"""Uploaded pictures of people and places. A record names an image by its id, and the store holds the bytes."""

from collections.abc import Container, Mapping
from types import MappingProxyType
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from rules.campaign import Campaign, Numbered
from rules.game import Subject
from rules.log import Event
from rules.messages import _
from rules.people import Person, living_npcs, living_pcs
from rules.props import Prop
from rules.refusal import Stale, require
from rules.secrets import for_reader
from rules.table import Table
from rules.typed import clean_text
from rules.values import Id, Model, PersonId, PropId, UserId
from rules.words import Text

MAX_PICTURES = 100
MAX_UPLOAD = 20 * 2**20
MAX_SIDE = 640
"""Pixels, of the copy that is kept."""
MAX_KEPT = 64 * 2**10
"""Bytes, of that copy."""
NO_IMAGES: Mapping[str, bytes] = MappingProxyType({})

Change = Literal["set", "described", "removed"]


class Image(Model):
    """A stored JPEG. Its id is a hash of its bytes."""

    id: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]
    width: Annotated[int, Field(ge=1, le=MAX_SIDE)]
    height: Annotated[int, Field(ge=1, le=MAX_SIDE)]


class Picture(Numbered):
    """A portrait or a drawing. Its id is that of whoever or whatever it shows."""

    kind = "picture"
    person: PersonId = 0
    prop: PropId = 0
    """The id again, if it shows a person or a place, so that it is hidden with them."""
    image: Image
    by: UserId
    card: Id = 0
    """The card that showed it to the table. It is redrawn when the picture is replaced or removed."""
    description: Text = ""
    """For those who cannot see it."""


class PictureChanged(Event):
    """A picture was set, described or removed. The log never holds the picture itself."""

    subject: Id
    person: PersonId = 0
    prop: PropId = 0
    change: Change = "set"


def subjects(view: Campaign) -> list[Subject]:
    """Return all that can have a picture: the PCs, the places, the NPCs, and then whoever is gone."""
    pcs, gone = living_pcs(view), (person for person in view.all(Person) if not person.living)
    return [*map(_as_subject, pcs), *view.game.places(view), *map(_as_subject, (*living_npcs(view), *gone))]


def _as_subject(person: Person) -> Subject:
    return Subject(person.id, person.name, person.hint, () if person.npc else (person.id,))


def subject_of(view: Campaign, subject: int) -> Subject | None:
    """Return the person or the place with this id."""
    if person := view.find(Person, subject):
        return _as_subject(person)
    return next((each for each in view.game.places(view) if each.id == subject), None)


def may_change(view: Campaign, user: str, subject: Subject) -> bool:
    """Whether a user may set a subject's picture: its player, or a GM."""
    return user in view.cover.gms or any(view.get(Person, pc).player == user for pc in subject.pcs)


def act_for_subject(table: Table, subject_id: int) -> Subject:
    """Return a subject whose picture the actor may set."""
    # Untracked, so that a drawing of a Hometown does not stand in the way of reopening a roll that moved it.
    view, user = for_reader(table.untracked, table.actor.user), table.actor.user
    if (subject := subject_of(view, subject_id)) is None:
        raise Stale(_("That is no longer there."))
    for_a_player = _("The picture of {name} is for its player or a GM to change.", name=subject.name)
    require(
        may_change(view, user, subject),
        for_a_player if subject.pcs else _("The picture of {name} is for a GM to change.", name=subject.name),
    )
    if own := [pc for pc in subject.pcs if view.get(Person, pc).player == user]:
        table.act_for(own[0])
    else:
        table.require_gm()
    return subject


def set_picture(table: Table, subject: int, image: Image, description: str = "") -> None:
    """Give a person or a place a picture, in place of any that it had."""
    act_for_subject(table, subject)
    has_room = table.find(Picture, subject) or len(table.all(Picture)) < MAX_PICTURES
    require(has_room, _("A campaign holds {most} pictures. Remove one first, with /picture.", most=MAX_PICTURES))
    person, prop = _person_or_prop(table.untracked, subject)
    old = table.find(Picture, subject)
    if old and old.image == image and not description:
        return
    picture = Picture(id=subject, person=person, prop=prop, image=image, by=table.actor.user, card=table.card)
    table.put(_described(table, picture, description))
    _tell(table, picture, "set")


def _person_or_prop(campaign: Campaign, subject: int) -> tuple[int, int]:
    return subject if campaign.find(Person, subject) else 0, subject if campaign.find(Prop, subject) else 0


def _tell(table: Table, picture: Picture, change: Change) -> None:
    table.tell(PictureChanged(subject=picture.id, person=picture.person, prop=picture.prop, change=change))


def require_small_enough(size: int) -> None:
    """Refuse a file by its size alone, which is known before it is downloaded."""
    too_large = _("That file is too large: a picture takes {n} MiB. Send a smaller copy.", n=MAX_UPLOAD // 2**20)
    require(size <= MAX_UPLOAD, too_large)


def describe_picture(table: Table, subject: int, description: str) -> None:
    """Change what a picture's alt text says."""
    name = act_for_subject(table, subject).name
    require(table.find(Picture, subject), _("{name} has no picture to describe. Attach one as the image.", name=name))
    old = table.get(Picture, subject)
    if (new := _described(table, old, description)).description != old.description:
        table.put(new)
        _tell(table, new, "described")


def _described(table: Table, picture: Picture, description: str) -> Picture:
    return picture.but(description=table.stamp(clean_text(description, _("The description"))))


def remove_picture(table: Table, subject: int) -> None:
    """Remove a picture, even while play is paused. Whoever uploaded it always may."""
    table.allow_while_paused()
    picture = for_reader(table.untracked, table.actor.user).get(Picture, subject)
    if picture.by != table.actor.user:
        act_for_subject(table, subject)
    table.drop(picture)
    _tell(table, picture, "removed")


def drop_picture(table: Table, subject: int) -> None:
    """Drop the picture of a place that is leaving the map."""
    if picture := table.find(Picture, subject):
        table.drop(picture)


def erase_pictures(table: Table, user: str, pcs: Container[int]) -> None:
    """Drop the pictures that a user uploaded, and those of their PCs."""
    for picture in table.all(Picture):
        if picture.by == user or picture.person in pcs:
            table.drop(picture)


def check_pictures(campaign: Campaign) -> None:
    """Refuse a picture of nothing, or one that would stay in view when its subject is hidden."""
    if not (pictures := campaign.all(Picture)):
        return
    require(len(pictures) <= MAX_PICTURES, _("There are more than {most} pictures.", most=MAX_PICTURES))
    known = {subject.id for subject in subjects(campaign)}
    for picture in pictures:
        fits = (picture.person, picture.prop) == _person_or_prop(campaign, picture.id)
        require(picture.id in known and fits, _("A picture is of nothing in the campaign."))


def image_ids(view: Campaign) -> set[str]:
    """Return the ids of the images that a view may show."""
    return {picture.image.id for picture in view.all(Picture)}
