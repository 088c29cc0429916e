"""What each game supplies so that it can be shown, joined and mapped. `games.py` lists the games' own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from bot.cards.kit.card import Button, Card, notice
from bot.cards.kit.forms import Controls
from bot.cards.kit.parts import Inline, Part
from bot.cards.kit.routes import Route
from bot.maps.reading.reader import MapReader
from rules.campaign import Campaign, Record
from rules.common.epilogue import CostlyRoll
from rules.common.rolls import OpenRoll
from rules.game import Recollection
from rules.log import Event
from rules.messages import Message, Wording, _
from rules.people import Person
from rules.props import Prop
from rules.questions import Filled, Question
from rules.refusal import Refusal
from rules.sparks import Quotation
from rules.table import Table


class Presenter(ABC):
    """One game's side of the bot. The methods that have a body here are for a game to override if it needs to."""

    colour: ClassVar[int]
    stand_ins: ClassVar[Wording] = ""
    """What a campaign's first card says of the lists that are ours and not the authors'."""
    reader: ClassVar[MapReader]
    how_to_roll: ClassVar[Message]
    """What to tell someone who used another game's command."""
    pair: ClassVar[Message]
    """Names two people, `one` and `other`, before their distance."""
    shown_by_the_roll: ClassVar[tuple[type[Event], ...]]
    """The events that a roll's card shows in its own way."""
    not_in_the_story: ClassVar[tuple[type[Event], ...]]
    """The game's bookkeeping, and what `story_head` tells in its own way."""
    in_the_margin: ClassVar[tuple[type[Event], ...]] = ()
    """The game's figures other than distances, which the book sets beside the text."""
    not_in_the_book: ClassVar[tuple[type[Event], ...]] = ()
    gathers: ClassVar[type[Record]]
    """The records whose coming and going changes `to_agree_on` or `left_over`."""
    gap_after_a_roll: ClassVar[bool]
    """Whether a blank line parts a settled roll from what it changed."""
    has_private_prompts: ClassVar[bool] = False
    """Whether someone may have a prompt that `/pending` does not list."""

    @abstractmethod
    def tell(self, view: Campaign, event: Event) -> Part:
        """Return what happened in one of the game's own events."""

    def condense(self, view: Campaign, events: Sequence[Event]) -> tuple[Sequence[Event], Iterable[Part]]:
        """Split an entry into the events to tell one by one, and a few lines that sum up the rest."""
        return events, ()

    def tell_as_corrected(self, view: Campaign, event: Event) -> Part:
        """Return an event as a GM's doing, if `tell` words it as a PC's."""
        return ""

    def as_set_up_ended(self, view: Campaign, event: Event) -> Event | None:
        """Return one of the game's own events as the story tells it, if it does."""
        return event

    def tell_in_a_ping(self, view: Campaign, event: Event, user: str) -> Part:
        """Return an event for a user who has not read its card, if `tell` would leave too much out."""
        return ""

    @abstractmethod
    def story_head(self, view: Campaign, events: Sequence[Event]) -> list[Part]:
        """Return how the story tells the roll or move in a card's events: who did what, in what words, and how well."""

    @abstractmethod
    def roll_card(self, view: Campaign, here: Route, roll: OpenRoll, *, is_open: bool) -> Card:
        """Draw a roll, open or settled."""

    def card_headed_by(self, view: Campaign, event: Event) -> Card | None:
        """Draw the top of a card that begins with this event, if it is one that has a card to itself."""
        return None

    @abstractmethod
    def sheet_lines(self, view: Campaign, person: Person) -> Iterable[Part]: ...

    @abstractmethod
    def distance_lines(self, view: Campaign, person: Person | None, other: Person | None) -> Iterable[Part]:
        """Return the distances of a pair, of one person, or of everyone."""

    @abstractmethod
    def pc_actions(self, view: Campaign, here: Route, pc: int) -> Controls:
        """Return a PC's likely actions, and a line that explains them."""

    def gm_actions(self, view: Campaign, here: Route) -> list[Button]:
        """Return what only this game's narrator does."""
        return []

    def subject_buttons(self, view: Campaign, here: Route, subject: int) -> list[Button]:
        """Return what the game lets a narrator do with a person or a place."""
        return []

    def follow_ups(self, view: Campaign, here: Route, events: Sequence[Event]) -> list[Button]:
        """Return the buttons for whoever or wherever a card's events were about."""
        return []

    def left_apart(self, view: Campaign) -> list[Part]:
        """Return who is not with the others, for the epilogue."""
        return []

    def site_lines(self, view: Campaign, ids: Sequence[int]) -> Iterable[Part]:
        """Return how far off some of the game's places are."""
        return ()

    @abstractmethod
    def odds_lines(self, view: Campaign, pc: Person) -> Iterable[Part]: ...

    @abstractmethod
    def topics(self, view: Campaign) -> Iterable[tuple[Wording, list[Part]]]:
        """Return the name and lines of each topic of `/rules` that is made from the game's data."""

    @abstractmethod
    def gm_moves(self, view: Campaign) -> tuple[Sequence[Wording], bool]:
        """Return the GM's moves, and whether that list is a stand-in."""

    def schedule_notes(self, view: Campaign) -> Iterable[Part]:
        """Return what else an automatic start will do."""
        return ()

    def set_up(self, view: Campaign, here: Route) -> Controls:
        """Return what of the game's own a campaign's first card asks its GM."""
        return Controls()

    def to_agree_on(self, view: Campaign, here: Route) -> Controls:
        """Return what the set-up card, and a newcomer's, still asks of the players."""
        return Controls()

    def left_over(self, view: Campaign, here: Route) -> Controls:
        """Return what of the game's own is left hanging between two sessions."""
        return Controls()

    def ways_forward(self, refusal: Refusal, here: Route) -> list[Button]:
        """Return the buttons for one of the game's own refusals."""
        return []

    def quote(self, view: Campaign, quotation: Quotation) -> str:
        """Return the words that a spark was built from, with any blank filled."""
        return quotation.text

    def meaning(self, view: Campaign, distance: int) -> str:
        """Return what a distance between two people means, if the game has words for that."""
        return ""

    def prop_lines(self, prop: Prop) -> list[Part]:
        """Return how one of the game's own props stands."""
        return []

    def picture_offers(self, view: Campaign, here: Route, person: Person) -> list[Button]:
        """Return the buttons that lead to pictures which go with someone, besides their portrait."""
        return []

    def picture_controls(self, view: Campaign, here: Route, subject: int, *, missing: bool) -> Controls:
        """Return what the card of a picture adds. With `missing`, it has none and this reader may give it one."""
        return Controls()

    def illustrated(self, view: Campaign, card: Card, events: Sequence[Event]) -> Card:
        """Return an action's card with the pictures of whatever it was about."""
        return card

    @abstractmethod
    def introduction(self, view: Campaign, person: Person) -> Iterable[Part]:
        """Return what the book's cast says of someone, after their description."""

    def gazetteer(self, view: Campaign) -> dict[Message, list[tuple[int, str, str]]]:
        """Return the id, name and description of each place in the book's cast, under its group's title."""
        return {}

    def way_to_the_ending(self, view: Campaign) -> Iterable[Part]:
        """Return what the maps say of an ending that has not been called."""
        return ()

    def ways_to_end(self, here: Route) -> list[Button]:
        """Return what a GM can do, besides calling it, about an ending that has not been reached."""
        return []

    def has_reached_its_ending(self, view: Campaign) -> bool:
        return False

    def short_of_the_ending(self, view: Campaign) -> Inline:
        """Return how near the ending is, if the game has one to reach and it has not been reached."""
        return ""

    def costliest_roll(self, view: Campaign, roll: CostlyRoll | None) -> Part:
        """Return the epilogue's line about the costliest roll, or about there being none, if rolls have a price."""
        return ""

    def recollection(self, view: Campaign, recalled: Recollection) -> Part:
        """Return the epilogue's line about something that it looks back on."""
        return ""

    def waiting_pack(self, view: Campaign, campaign_id: int) -> Card:
        """Draw the question about a pack that was not added at once."""
        return notice(_("Nothing in the campaign has changed."))

    @abstractmethod
    def join_form(self, campaign: Campaign, name: str) -> Question:
        """Return the form that begins a character."""

    @abstractmethod
    def join(self, table: Table, filled: Filled) -> None:
        """Play that form's answer. It makes a PC, or a draft of one."""

    def edit_form(self, table: Table, pc: int) -> Question | None:
        """Return the form that edits a PC, or None if they are edited as a draft."""
        return None

    @abstractmethod
    def edit(self, table: Table, pc: int, filled: Filled) -> None:
        """Play that form's answer or, with no form, begin the draft."""

    def draft_card(self, view: Campaign, campaign_id: int, user: str, pc: int = 0) -> Card | None:
        """Draw a user's draft of a new character, or of changes to a PC, if they have one."""
        return None
