"""How the Haunted Everyday is shown, joined and mapped."""

from collections.abc import Iterator, Sequence

from bot.cards.haunted import events, sheets
from bot.cards.haunted.roll import COLOUR, move_card, roll_card
from bot.cards.haunted.topics import topics
from bot.cards.haunted.wizard import wizard_card
from bot.cards.kit.card import Button, Card
from bot.cards.kit.routes import Route
from bot.cards.kit.text import counted, plain, quoted, small, who
from bot.cards.presenter import Presenter
from bot.maps.reading.haunted import HauntedMaps
from rules.campaign import Campaign
from rules.common.epilogue import CostlyRoll
from rules.common.rolls import OpenRoll
from rules.haunted import wizard
from rules.haunted.arrival import Built
from rules.haunted.children import MarkedAsChild
from rules.haunted.consequences import Reminded
from rules.haunted.homebrew.records import Homebrew, HomebrewRetired, HomebrewSaved
from rules.haunted.lists import ListChanged, list_in_use
from rules.haunted.moves import Consented, MoveAwaited, MoveMade
from rules.haunted.open_rolls import BonusClaimed, Helped, HelpRolled, Relied
from rules.haunted.roll import BonusEnded, MoveRoll, MoveRolled, MoveSettled, move_of
from rules.haunted.rulebook import GM_MOVES
from rules.haunted.sheet import HauntedSettings
from rules.log import Event
from rules.people import Person
from rules.questions import Filled, Question
from rules.table import Table

_HOW_PLAYED = {
    False: "It is set to **live**: questions are answered aloud or on the card, and nobody is waited for.",
    True: "It is set to **by post**: whoever is asked something is pinged once, and `/pending` waits for them.",
}


class HauntedPresenter(Presenter):
    """The Haunted Everyday's side of the bot."""

    colour = COLOUR
    stand_ins = "The lists that moves pick from are our stand-ins, not the authors’. Your own words always do as well."
    reader = HauntedMaps()
    how_to_play = (
        "`/share-space` spends time with someone, and may remove a Distance.",
        "`/move` makes any move that you have.",
        "`/satisfaction` claims one when your Outlook comes up.",
        "`/map` and `/distance` show what lies between you.",
    )
    how_to_roll = "Use /move, /share-space, or /roll smart, steady, true or weird."
    pair_word = "with"
    shown_by_the_roll = (MoveRolled, BonusClaimed, MoveSettled)
    not_in_the_story = (
        *shown_by_the_roll,
        *(HelpRolled, HomebrewRetired, HomebrewSaved),
        *(MoveMade, MoveAwaited, Consented, Helped, Relied, Reminded, BonusEnded, Built, ListChanged, MarkedAsChild),
    )
    gap_after_a_roll = True
    has_private_prompts = True

    tell = staticmethod(events.tell)
    tell_as_corrected = staticmethod(events.tell_as_corrected)
    story_head = staticmethod(events.story_head)
    condense = staticmethod(events.condense)
    sheet_lines = staticmethod(sheets.sheet_lines)
    distance_lines = staticmethod(sheets.distance_lines)
    odds_lines = staticmethod(sheets.odds_lines)
    topics = staticmethod(topics)

    def join_form(self, campaign: Campaign, name: str) -> Question:
        return wizard.NAME_FORM

    def join(self, table: Table, filled: Filled) -> None:
        wizard.begin_draft(table, wizard.NAME_FORM.read(filled).text("name"))

    def edit(self, table: Table, pc: int, filled: Filled) -> None:
        wizard.begin_edit(table, pc)

    def draft_card(self, view: Campaign, campaign_id: int, user: str, pc: int = 0) -> Card | None:
        draft = wizard.draft_of(Campaign(view.game, view.records), user, pc)  # A draft is secret from all but its user.
        return wizard_card(view, campaign_id, draft) if draft else None

    def roll_card(self, view: Campaign, here: Route, roll: OpenRoll, *, is_open: bool) -> Card:
        assert isinstance(roll, MoveRoll)
        return roll_card(view, here, roll, is_open=is_open)

    def card_headed_by(self, view: Campaign, event: Event) -> Card | None:
        return move_card(view, event.call) if isinstance(event, MoveMade) else None

    def tell_in_a_ping(self, view: Campaign, event: Event, user: str) -> str:
        if not isinstance(event, MoveSettled) or view.get(Person, event.roll.pc).player == user:
            return ""
        call, lines = event.roll.call, [events.tell(view, event)]
        if (move := move_of(view, call)) and call.target:
            words = f": {quoted(call.say)}" if call.say else "."
            lines.append(f"{plain(move.toward)} {who(view, call.target)}{words}")
        if result := event.roll.result(view).text:
            lines.append(f"For {who(view, call.pc)}: {plain(result)}")
        return "\n".join(lines)

    def gm_moves(self, view: Campaign) -> tuple[Sequence[str], bool]:
        source = list_in_use(view, GM_MOVES)
        return source.items, source.stand_in

    def set_up(self, view: Campaign, here: Route) -> tuple[str, list[Button]]:
        ways = (("Live", False), ("By post", True))
        line = f"\n**GM: how will you play?** {_HOW_PLAYED[view.one(HauntedSettings).by_post]}"
        return line, [Button(label, here.to("by-post", value)) for label, value in ways]

    def schedule_notes(self, view: Campaign) -> Iterator[str]:
        span = plain(view.one(HauntedSettings).usual_jump) or "drawn from days, weeks, months and years"
        yield small(f"Time jump: {span}. The setting is `usual-jump`, in `/campaign settings`.")

    def costliest_roll(self, view: Campaign, roll: CostlyRoll | None) -> str:
        if roll is None:
            return "No roll cost anything."
        own = view.find(Homebrew, roll.version)
        whose = f"{who(view, roll.pc)}, {plain(own.entry.name if own else roll.title)}, in session {roll.session}"
        cost = f"It added {counted(roll.cost, 'Distance')}." if roll.cost else "Nobody rolled lower."
        return f"{whose}: 🎲 {roll.dice[0]} + {roll.dice[1]}, for a total of {roll.result}. {cost}"
